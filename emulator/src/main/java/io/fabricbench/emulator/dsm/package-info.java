/**
 * Shared memory as a program sees it: arrays in pages, steps that name what they touch, and the processor that runs
 * them. Each way of keeping the processors coherent is a package below this one.
 */
@NullMarked
package io.fabricbench.emulator.dsm;

import org.jspecify.annotations.NullMarked;
