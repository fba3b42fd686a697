#pragma once

#include "core/io/archive.h"

// One reader for each format. Text is UTF-8 and lies in `Bytes`.

namespace cutpoint {

/// Makes sure itself that the text is valid, in a pass that it needs anyway.
Table readDelimited(Contents& text, Reading& reading);

bool isArff(std::string_view text);
Table readArff(std::string_view text, Reading& reading);

bool isLibsvm(std::string_view text);
Table readLibsvm(std::string_view text, Reading& reading);

/// An office document of any kind. Those that are not Excel workbooks are refused with advice.
bool isDocument(const Zip& zip);
Table readWorkbook(const Zip& zip, Reading& reading);

/// SPSS or Stata.
bool isStatisticsFile(std::string_view bytes);
Table readStatisticsFile(std::string_view bytes, Reading& reading);

bool isIdx(std::string_view bytes);
/// `labels` may be empty.
Table readIdx(std::string_view images, std::string_view labels, Reading& reading);

} // namespace cutpoint
