#include "core/io/worksheet.h"

#include "core/io/cell_text.h"
#include "core/io/dates.h"
#include "core/io/xml.h"

#include <QRegularExpression>

#include <cmath>
#include <map>

namespace cutpoint {
namespace {

/// Row from 1, column from 0.
using Place = std::pair<std::size_t, std::size_t>;
/// The last row of each range that is merged over several rows, by its first cell.
using Merges = std::map<Place, std::size_t>;

/// "C7". None if it is not of that form.
std::optional<Place> parsePlace(std::string_view reference) {
    std::size_t column = 0;
    std::size_t letters = 0;
    for (;
         letters < std::min<std::size_t>(3, reference.size()) && reference[letters] >= 'A' && reference[letters] <= 'Z';
         ++letters)
        column = column * 26 + (reference[letters] - 'A' + 1);
    const auto row = parseIndex(reference.substr(letters));
    return row && letters > 0 ? std::optional(Place(*row, column - 1)) : std::nullopt;
}

class SheetReader {
public:
    SheetReader(const WorkbookParts& parts, Merges known, const Reading& reading)
        : parts_(parts), known_(std::move(known)), reading_(reading), grid_(reading) {}

    void parse(const Zip& zip, const QString& path) {
        parseXml(zip, path,
                 {[this](const XmlElement& element) { start(element); }, [this](std::string_view name) { end(name); },
                  [this](std::string_view text) { text_.add(text); }},
                 reading_);
    }

    Worksheet finish() {
        Rows uncomputed = std::move(linesWithoutResult_);
        // Libraries that cannot compute store 0 for every formula.
        for (const auto& [column, formulas] : formulas_)
            if (!formulas.anyResult)
                uncomputed.insert(uncomputed.end(), formulas.lines.begin(), formulas.lines.end());
        std::ranges::sort(uncomputed);
        return {std::move(grid_), storesFractions_, std::move(uncomputed)};
    }

    Merges merges;

private:
    struct Formulas {
        Rows lines;
        bool anyResult = false;
    };
    struct Carried {
        std::size_t lastRow = 0;
        std::string text;
    };

    void start(const XmlElement& element) {
        if (element.name == "c") {
            const auto place = parsePlace(element["r"]);
            column_ = place ? place->second : nextColumn_;
            type_ = element["t"];
            style_ = parseIndex(element["s"]).value_or(0);
            isFormula_ = false;
            text_.take();
        } else if (element.name == "row") {
            row_ = parseIndex(element["r"]).value_or(row_ + 1);
            reading_.checkShape(row_, 0);
            nextColumn_ = 0;
        } else if (element.name == "f") {
            isFormula_ = true;
        } else if (element.name == "mergeCell") {
            addMerge(element["ref"]);
        }
        text_.start(element.name);
    }

    void end(std::string_view name) {
        text_.end(name);
        if (name == "c") {
            nextColumn_ = column_ + 1;
            const std::string text = cellText(isFormula_ ? formulaResult(text_.take()) : text_.take());
            storesFractions_ = storesFractions_ || (holdsNumber() && text.find('.') != std::string::npos);
            put(text);
        } else if (name == "row") {
            std::erase_if(carried_, [&](const auto& entry) { return entry.second.lastRow < row_; });
            if (written_ == 0)
                return;
            padTo(carried_.empty() ? 0 : carried_.rbegin()->first + 1);
            grid_.endRecord(row_);
            written_ = 0;
        }
    }

    void addMerge(std::string_view range) {
        const auto first = parsePlace(range.substr(0, range.find(':')));
        const auto last = parsePlace(range.substr(range.find(':') + 1));
        if (first && last && last->first > first->first)
            merges[*first] = last->first;
    }

    bool holdsNumber() const { return type_.empty() || type_ == "n"; }

    std::string formulaResult(std::string stored) {
        if (stored.empty() && type_ != "str") {
            linesWithoutResult_.push_back(static_cast<Row>(row_));
            type_.clear();
            return "0";
        }
        if (parts_.awaitsCalculation) {
            Formulas& formulas = formulas_[column_];
            formulas.lines.push_back(static_cast<Row>(row_));
            formulas.anyResult = formulas.anyResult || (!stored.empty() && parseBareNumber(stored) != 0.0);
        }
        return stored;
    }

    std::string cellText(std::string stored) const {
        if (stored.empty())
            return stored;
        if (type_ == "s") {
            const auto index = parseIndex(trimmed(stored));
            if (!index || *index >= parts_.sharedStrings.size())
                reading_.refuseDamaged(Text::tr("the text of a cell is lost"));
            return parts_.sharedStrings[*index];
        }
        if (type_ == "b")
            return stored == "0" || stored == "false" ? "FALSE" : "TRUE";
        const NumberFormat format = style_ < parts_.formats.size() ? parts_.formats[style_] : NumberFormat::Plain;
        // Excel writes 5.55 as 5.5499999999999998.
        const bool isLong = stored.size() > 16 && !isDigitCode(stored);
        const auto number =
            holdsNumber() && (format != NumberFormat::Plain || isLong) ? parseBareNumber(stored) : std::nullopt;
        if (!number)
            return stored;
        if (format == NumberFormat::Date)
            return dateText(parts_.epoch, *number);
        // A duration is stored in days, and shown to the millisecond at most.
        return shortestText(format == NumberFormat::Duration ? std::round(*number * 86400e3) / 1e3 : *number);
    }

    void put(const std::string& text) {
        if (text.empty())
            return;
        if (column_ < written_)
            reading_.refuseDamaged(Text::tr("the cells of row %1 are out of order").arg(row_));
        padTo(column_);
        grid_.addCell(text);
        ++written_;
        if (const auto merge = known_.find({row_, column_}); merge != known_.end())
            carried_[column_] = {merge->second, text};
    }

    void padTo(std::size_t column) {
        reading_.checkShape(0, column);
        for (; written_ < column; ++written_) {
            const auto above = carried_.find(written_);
            grid_.addCell(above != carried_.end() && above->second.lastRow >= row_ ? above->second.text : "");
        }
    }

    const WorkbookParts& parts_;
    Merges known_;
    const Reading& reading_;
    StoredGrid grid_;
    bool storesFractions_ = false;
    Rows linesWithoutResult_;
    std::map<std::size_t, Formulas> formulas_; ///< by column
    std::map<std::size_t, Carried> carried_;   ///< by column
    CellText text_;
    std::string type_;
    std::size_t style_ = 0;
    bool isFormula_ = false;
    std::size_t row_ = 0;
    std::size_t column_ = 0;
    std::size_t nextColumn_ = 0;
    std::size_t written_ = 0; ///< cells of this row in the grid
};

} // namespace

void CellText::start(std::string_view element) {
    inGuide_ = inGuide_ || element == "rPh";
    inText_ = !inGuide_ && (element == "t" || element == "v");
}

void CellText::end(std::string_view element) {
    inGuide_ = inGuide_ && element != "rPh";
    inText_ = false;
}

void CellText::add(std::string_view text) {
    if (inText_)
        text_ += text;
}

std::string CellText::take() {
    if (text_.find("_x") == std::string::npos)
        return std::exchange(text_, {});
    // Characters that XML forbids are written as _x000D_.
    static const QRegularExpression escape("_x([[:xdigit:]]{4})_");
    const QString written = toText(std::exchange(text_, {}));
    QString text;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : escape.globalMatch(written)) {
        text += written.mid(done, match.capturedStart() - done) + QChar(match.captured(1).toUShort(nullptr, 16));
        done = match.capturedEnd();
    }
    return (text + written.mid(done)).toStdString();
}

Worksheet readWorksheet(const Zip& zip, const QString& path, const WorkbookParts& parts, const Reading& reading) {
    SheetReader first(parts, {}, reading);
    first.parse(zip, path);
    if (first.merges.empty())
        return first.finish();
    // A merged cell holds for all its rows, and a sheet names such cells only at its end.
    SheetReader second(parts, std::move(first.merges), reading);
    second.parse(zip, path);
    return second.finish();
}

} // namespace cutpoint
