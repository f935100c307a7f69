package io.fabricbench.emulator.transport.connectionless;

/**
 * A context that has been lent, with the transaction ids that its borrower may use: those above {@code floor}, rising.
 */
record Loan(int context, long floor) {}
