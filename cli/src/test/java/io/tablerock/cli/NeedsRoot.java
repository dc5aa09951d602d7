package io.tablerock.cli;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Marks tests that need Linux, root and the tools that {@code .ci/run} installs, so that a plain build skips them. */
@Retention(RetentionPolicy.RUNTIME)
@EnabledIfSystemProperty(named = "tablerock.root", matches = "true")
@interface NeedsRoot {}
