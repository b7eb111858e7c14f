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
    for (const shot of this.world.query('Projectile', 'Collider')) this.#fly(shot, seconds);

    for (const player of this.world.query('Player', 'Collider')) {
      for (const pickup of this.world.query('Pickup', 'Collider')) {
        if (!hits(player, pickup)) continue;
        this.#score += pickup.getComponent('Pickup').score;
        pickup.remove();
      }
      const label = player.getComponent('Player').scoreLabel?.getComponent('BitmapText');
      const hull = player.getComponent('Health')?.points ?? 0;
      if (label) label.text = `HULL ${hull}  SCORE ${this.#score}`;
    }
  }

  #fly(shot, seconds) {
    const projectile = shot.getComponent('Projectile');
    advance(shot.transform, projectile.speed * seconds);
    projectile.lifetime -= seconds;
    const target = this.world.query('Health', 'Collider').find((actor) => hits(shot, actor));
    if (target) this.#damage(target, projectile.damage);
    if (target || projectile.lifetime <= 0) shot.remove();
  }

  #damage(actor, points) {
    const health = actor.getComponent('Health');
    health.points -= points;
    if (health.points > 0) return;
    const label = actor.getComponent('Player')?.scoreLabel?.getComponent('BitmapText');
    if (label) label.text = `GAME OVER  SCORE ${this.#score}`;
    if (health.remains) spawnAt(this.world, health.remains, actor.worldPosition);
    this.#score += 10;
    actor.remove();
  }
}

/** Keeps each follower within `slack` of its target. */
class CameraFollow extends System {
  update() {
    for (const actor of this.world.query('Follow')) {
      const { target, slack } = actor.getComponent('Follow');
      if (target.removed) continue;
      const beyond = (gap) => gap - Math.max(-slack, Math.min(slack, gap));
      actor.transform.offsetX += beyond(target.worldPosition.x - actor.worldPosition.x);
      actor.transform.offsetY += beyond(target.worldPosition.y - actor.worldPosition.y);
    }
  }
}

export const systems = { Combat, CameraFollow };
