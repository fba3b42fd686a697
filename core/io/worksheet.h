#pragma once

#include "core/io/archive.h"
#include "core/io/grid.h"

#include <QDate>

namespace cutpoint {

enum class NumberFormat { Plain, Date, Duration };

/// What the cells of a workbook's sheets refer to.
struct WorkbookParts {
    std::vector<std::string> sharedStrings;
    std::vector<NumberFormat> formats; ///< by style
    QDate epoch{1899, 12, 30};
    bool awaitsCalculation = false; ///< its writer asks for the formulas to be computed on opening
};

/// Collects the text of a string, which may come in several runs and with a phonetic guide that is no part of it.
class CellText {
public:
    void start(std::string_view element);
    void end(std::string_view element);
    void add(std::string_view text);
    std::string take();

private:
    std::string text_;
    bool inText_ = false;
    bool inGuide_ = false;
};

struct Worksheet {
    /// The cells as text: numbers as stored, dates in ISO form, durations in seconds, formulas as their stored
    /// results. A line is a row.
    StoredGrid grid;
    /// If not, every point in the sheet was typed as text, and may group thousands.
    bool storesFractions = false;
    Rows uncomputedLines; ///< rising; a formula there has no result, and reads as 0
};

Worksheet readWorksheet(const Zip& zip, const QString& path, const WorkbookParts& parts, const Reading& reading);

} // namespace cutpoint
