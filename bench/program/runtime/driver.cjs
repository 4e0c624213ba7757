// Loaded before a private copy of a JavaScript program. It holds the sink of a silent variant. With
// $HANOI_CALL, the copy ends in hanoiCall(...), and what its top level prints before that is dropped.
"use strict";
const fs = require("node:fs");

// Node would queue what it writes to a pipe, and process.exit() drops the queue.
for (const stream of [process.stdout, process.stderr]) Reflect.get(stream, "_handle")?.setBlocking?.(true);

const audits = "HANOI_AUDIT" in process.env;
const checksum = new Int32Array(1);

/** Returns itself, so that calls can be chained. The compiler must compute what it adds. */
function consume(/** @type {unknown} */ value) {
  if (typeof value === "string") {
    if (audits) process.stdout.write(`${value}\n`);
    checksum[0] += value.length;
  } else {
    checksum[0] += typeof value === "number" ? value : Number(value === checksum);
  }
  return consume;
}

/** Runs a generator to its end. With $HANOI_RETURNS, it writes the moves to a file. */
async function consumeValue(/** @type {any} */ value) {
  const writes = "HANOI_RETURNS" in process.env;
  const moves = typeof value === "string" ? [value] : value;
  if (!writes && Array.isArray(moves)) return;
  /** @type {string[]} */
  const lines = [];
  let fileName = "hanoi-returned";
  const addLine = (/** @type {unknown} */ move) => {
    if (typeof move === "string") fileName = "hanoi-returned-text";
    lines.push(typeof move === "string" ? move : JSON.stringify(move));
  };
  const consumeMove = writes ? addLine : consume;
  if (moves?.[Symbol.iterator]) for (const move of moves) consumeMove(move);
  else if (moves?.[Symbol.asyncIterator]) for await (const move of moves) consumeMove(move);
  if (lines.length > 0) fs.writeFileSync(fileName, `${lines.join("\n")}\n`);
}

Object.assign(globalThis, { hanoiConsume: consume });
if ("HANOI_CALL" in process.env) {
  const exit = process.exit;
  const write = process.stdout.write;
  Object.assign(process, { exit() {} });
  process.stdout.write = () => true;
  const hanoiCall = async (/** @type {(n: number) => unknown} */ call) => {
    process.stdout.write = write;
    process.exit = exit;
    const n = Number(process.argv[2]);
    process.hrtime.bigint(); // a first reading takes longer
    const cpuStart = process.cpuUsage();
    const wallStart = process.hrtime.bigint();
    await consumeValue(await call(n));
    const wall = process.hrtime.bigint() - wallStart;
    const cpu = process.cpuUsage(cpuStart);
    // Node cannot read the CPU time of a child process, so only the wall time would include it.
    const mayHaveChildren = Reflect.get(process, "moduleLoadList").includes("NativeModule child_process");
    fs.writeFileSync(process.env.HANOI_TIMES ?? "", `${wall} ${mayHaveChildren ? 0 : 1e3 * (cpu.user + cpu.system)}\n`);
    process.exit(0);
  };
  Object.assign(globalThis, { hanoiCall });
}
