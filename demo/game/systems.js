import { System } from 'scene-elements';
import { advance, spawnAt } from './behaviors.js';

/** Round colliders only. Two on the same collision layer are on the same side, and never hit. */
function hits(one, other) {
  const [a, b] = [one.getComponent('Collider'), other.getComponent('Collider')];
  const [p, q] = [one.worldPosition, other.worldPosition];
  return a.layer !== b.layer && Math.hypot(p.x - q.x, p.y - q.y) < a.radius + b.radius;
}

class Combat extends System {
  #score = 0;

  update(seconds) {
    for (const shot of this.world.query('Shot', 'Collider')) this.#fly(shot, seconds);

    for (const player of this.world.query('PlayerShip', 'Collider')) {
      for (const pickup of this.world.query('Salvage', 'Collider')) {
        if (!hits(player, pickup)) continue;
        this.#score += pickup.getComponent('Salvage').score;
        pickup.remove();
      }
      const label = player.getComponent('PlayerShip').scoreLabel?.getComponent('BitmapText');
      const hull = player.getComponent('Armour')?.points ?? 0;
      if (label) label.text = `HULL ${hull}  SCORE ${this.#score}`;
    }
  }

  #fly(shot, seconds) {
    const projectile = shot.getComponent('Shot');
    advance(shot.transform, projectile.speed * seconds);
    projectile.lifetime -= seconds;
    const target = this.world.query('Armour', 'Collider').find((actor) => hits(shot, actor));
    if (target) this.#damage(target, projectile.damage);
    if (target || projectile.lifetime <= 0) shot.remove();
  }

  #damage(actor, points) {
    const armour = actor.getComponent('Armour');
    armour.points -= points;
    if (armour.points > 0) return;
    const label = actor.getComponent('PlayerShip')?.scoreLabel?.getComponent('BitmapText');
    if (label) label.text = `GAME OVER  SCORE ${this.#score}`;
    if (armour.remains) spawnAt(this.world, armour.remains, actor.worldPosition);
    this.#score += 10;
    actor.remove();
  }
}

/** Keeps each follower within `slack` of its target. */
class CameraFollow extends System {
  update() {
    for (const actor of this.world.query('ChaseCamera')) {
      const { target, slack } = actor.getComponent('ChaseCamera');
      if (!target || target.removed) continue;
      const beyond = (gap) => gap - Math.max(-slack, Math.min(slack, gap));
      actor.transform.offsetX += beyond(target.worldPosition.x - actor.worldPosition.x);
      actor.transform.offsetY += beyond(target.worldPosition.y - actor.worldPosition.y);
    }
  }
}

export const systems = { Combat, CameraFollow };
