/// Commands for the demo corpus and for downloading public corpora.
@NullMarked
package org.tolkmt.cli.data;

import org.jspecify.annotations.NullMarked;
