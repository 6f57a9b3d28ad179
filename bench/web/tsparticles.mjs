// The same word in tsParticles, with no more than it needs: small discs that the pointer pushes away.
import { tsParticles } from '@tsparticles/engine';
import { loadSlim } from '@tsparticles/slim';

const count = 25_000;

await document.fonts.load('1em Manrope');
const pen = new OffscreenCanvas(innerWidth, innerHeight).getContext('2d');
Object.assign(pen, { font: '190px Manrope', textAlign: 'center', textBaseline: 'middle' });
pen.fillText('HARBOUR', innerWidth / 2, innerHeight / 2);
const { data } = pen.getImageData(0, 0, innerWidth, innerHeight);
const ink = [...Array(data.length / 4).keys()].filter((pixel) => data[4 * pixel + 3] > 128);

await loadSlim(tsParticles);
const container = await tsParticles.load({
    id: 'particles',
    options: {
        fpsLimit: 1000,
        particles: {
            number: { value: 0 },
            paint: { fill: { enable: true, color: { value: '#c7d9d9' } } },
            size: { value: 1 },
            move: { enable: true, speed: 0.05 },
        },
        interactivity: {
            events: { onHover: { enable: true, mode: 'repulse' } },
            modes: { repulse: { distance: 130 } },
        },
    },
});
for (let particle = 0; particle < count; particle++) {
    const pixel = ink[Math.floor((particle * ink.length) / count)];
    container.particles.addParticle({ x: pixel % innerWidth, y: Math.floor(pixel / innerWidth) });
}
if (container.particles.count !== count) throw new Error(`tsParticles has ${container.particles.count} particles`);
document.body.dispatchEvent(new CustomEvent('ready'));
