/// `tolk serve`: an HTTP translation API, and a web page for inspecting translations.
@NullMarked
package org.tolkmt.server;

import org.jspecify.annotations.NullMarked;
