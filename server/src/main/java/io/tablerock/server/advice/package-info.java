/** Notices traffic that is fast here and would be slow, throttled or wrong on Azure. */
@NullMarked
package io.tablerock.server.advice;

import org.jspecify.annotations.NullMarked;
