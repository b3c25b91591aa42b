// Measures the npm package. Copy this file to a folder where it is installed, and run it with node.

import { Kelso } from "kelso";

const nodes = 3_000_000;

const start = performance.now();
const engine = await Kelso.start();
await engine.move();
console.log(`start and first move: ${Math.round(performance.now() - start)} ms`);

const found = await engine.analyze({ nodes });
console.log(`${Math.round((1000 * found.nodes) / found.time_ms)} nodes/s; compare "kelso analyze --nodes ${nodes}"`);
