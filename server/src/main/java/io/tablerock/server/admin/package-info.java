/** What Tablerock offers beyond Azure's API, under {@code -/} at each account's endpoint. */
@NullMarked
package io.tablerock.server.admin;

import org.jspecify.annotations.NullMarked;
