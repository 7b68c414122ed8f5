/// Corpus and document formats (TMX, XLIFF, PO, WMT, DOCX, HTML and Markdown), implemented with the
/// Okapi Framework.
@NullMarked
package org.tolkmt.documents;

import org.jspecify.annotations.NullMarked;
