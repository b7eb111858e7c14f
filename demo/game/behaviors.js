import { Behavior } from 'scene-elements';

const DEGREES = 180 / Math.PI;

/** Sprites point up, so a heading of 0 is up and 90 is right. */
const headingTo = (x, y) => Math.atan2(x, -y) * DEGREES;

const headingOf = ({ worldMatrix: [a, b] }) => Math.atan2(b, a) * DEGREES;

export function advance(transform, distance) {
  transform.offsetX += Math.sin(transform.rotation / DEGREES) * distance;
  transform.offsetY -= Math.cos(transform.rotation / DEGREES) * distance;
}

/** Returns how many degrees are still to turn. */
function turn(actor, heading, most) {
  const wanted = ((heading - headingOf(actor) + 540) % 360) - 180;
  const step = Math.max(-most, Math.min(most, wanted));
  actor.transform.rotation += step;
  return Math.abs(wanted - step);
}

export function spawnAt(world, template, { x, y }) {
  const actor = template.spawn();
  Object.assign(actor.transform, { offsetX: x, offsetY: y });
  world.appendChild(actor);
  return actor;
}

class Gunner extends Behavior {
  #loadedAt = 0;

  fire() {
    const gun = this.actor.getComponent('Cannon');
    if (!gun || this.world.time < this.#loadedAt) return;
    this.#loadedAt = this.world.time + gun.reload;
    const barrel = gun.barrel ?? this.actor;
    const { transform } = spawnAt(this.world, gun.projectile, barrel.worldPosition);
    transform.rotation = headingOf(barrel);
    advance(transform, gun.muzzle);
  }
}

class Pilot extends Gunner {
  #speedX = 0;
  #speedY = 0;

  update(seconds) {
    const held = (...keys) => Number(keys.some((key) => this.world.input.isDown(key)));
    const x = held('ArrowRight', 'KeyD') - held('ArrowLeft', 'KeyA');
    const y = held('ArrowDown', 'KeyS') - held('ArrowUp', 'KeyW');
    const thrust = this.options.speed / (Math.hypot(x, y) || 1);
    const grip = 1 - Math.exp(-6 * seconds);
    this.#speedX += (x * thrust - this.#speedX) * grip;
    this.#speedY += (y * thrust - this.#speedY) * grip;
    this.actor.transform.offsetX += this.#speedX * seconds;
    this.actor.transform.offsetY += this.#speedY * seconds;
    if (x || y) turn(this.actor, headingTo(x, y), 540 * seconds);
    if (held('Space')) this.fire();
  }
}

/** Turns the gun's barrel to the player, and fires once it is on target. */
class Sentry extends Gunner {
  update(seconds) {
    const [player] = this.world.query('PlayerShip');
    const barrel = this.actor.getComponent('Cannon')?.barrel ?? this.actor;
    if (!player) return;
    const x = player.worldPosition.x - barrel.worldPosition.x;
    const y = player.worldPosition.y - barrel.worldPosition.y;
    const aimed = turn(barrel, headingTo(x, y), 120 * seconds) < 5;
    if (aimed && Math.hypot(x, y) < this.options.range) this.fire();
  }
}

class Hover extends Behavior {
  start() {
    this.home = { x: this.actor.transform.offsetX, y: this.actor.transform.offsetY };
  }

  update() {
    const { reach, period } = this.options;
    const phase = (this.world.time / period) * 2 * Math.PI * (this.home.x < 0 ? 1 : -1);
    this.actor.transform.offsetX = this.home.x + Math.sin(phase) * reach;
    this.actor.transform.offsetY = this.home.y + (Math.sin(phase * 2) * reach) / 3;
  }
}

class Pulse extends Behavior {
  update() {
    const phase = (this.world.time / this.options.period) * 2 * Math.PI;
    this.actor.getComponent('Sprite').opacity = 0.65 + 0.35 * Math.cos(phase);
  }
}

/** Plays the sprite's frames. Without `loop`, the actor ends with the last one. */
class Flipbook extends Behavior {
  #frame = 0;

  update(seconds) {
    const sprite = this.actor.getComponent('Sprite');
    this.#frame += this.options.framesPerSecond * seconds;
    if (this.#frame >= sprite.slice && !this.options.loop) this.actor.remove();
    else sprite.currentFrame = Math.floor(this.#frame) % sprite.slice;
  }
}

export const behaviors = { Pilot, Sentry, Hover, Pulse, Flipbook };
