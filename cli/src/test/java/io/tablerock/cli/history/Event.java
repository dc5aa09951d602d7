package io.tablerock.cli.history;

/** One call in a history, with the moments, on a counter that all clients share, at which it began and ended. */
record Event(long began, long ended, Call call, Answer answer) {}
