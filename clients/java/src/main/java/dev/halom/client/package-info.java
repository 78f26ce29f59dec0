/** Halom's Java client. Start at {@link dev.halom.client.Halom}. */
@NullMarked
package dev.halom.client;

import org.jspecify.annotations.NullMarked;
