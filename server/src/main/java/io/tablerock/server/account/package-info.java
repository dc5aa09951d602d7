/** The accounts that a server has, and how a request names one. */
@NullMarked
package io.tablerock.server.account;

import org.jspecify.annotations.NullMarked;
