#!/usr/bin/env node
/// <reference types="node" />
import { run } from './run.js';

// A reader such as `head` may close the pipe before all is printed.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

process.exitCode = await run(process.argv.slice(2));
