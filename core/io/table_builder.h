#pragma once

#include "core/io/column_types.h"

namespace cutpoint {

/// What is known about the decimal mark before all the cells have been seen.
struct NumberStyle {
    char mark = '\0';           ///< as the first rows show it, or 0
    bool pointIsUsual = false;  ///< in this kind of file, so that 1.234 needs no evidence
    bool storedNumbers = false; ///< the format writes its numbers itself, with a point
    bool showsPoints = false;   ///< some of the first numbers plainly have a decimal point
};

/// Every reader hands its columns over here, as numbers or as text. This alone settles names, types, missing values
/// and identifiers, and applies the user's choices for each column. Different columns may be set at the same time.
class TableBuilder {
public:
    /// Names may be empty or repeated. With no names at all, the file has no header.
    TableBuilder(Reading& reading, const QStringList& names, std::size_t columns,
                 NumberStyle style = {'.', true, true});

    ColumnRole role(std::size_t column) const { return slots_[column].choice.type; }
    /// Whether the column must be given as text, even if it holds nothing but numbers.
    bool wantsText(std::size_t column) const;
    /// The decimal mark of the numbers that a reader may parse itself, or 0 for whole numbers only.
    char safeMark() const;

    /// A type that the format states. The user's choice overrides it.
    void declare(std::size_t column, ColumnType type) { slots_[column].declared = type; }
    void describe(std::size_t column, const QString& text) { slots_[column].description = text; }
    /// Its values are what they say, 999 included.
    void keepLiteral(std::size_t column) { slots_[column].choice.literal = true; }
    /// As the table will have it.
    const QString& nameOf(std::size_t column) const { return slots_[column].name; }
    /// Adds a cell that is the value label of a number.
    void addLabelledCode(std::size_t column, std::string_view label, double code);
    void setNumbers(std::size_t column, Cells cells) { slots_[column].numbers = std::move(cells); }
    Words& words(std::size_t column) { return slots_[column].words; }

    /// `lines` has the line of each row in the file. Without it, rows count from 1.
    Table finish(std::size_t rows, RowSpan lines = {});

private:
    struct Slot {
        QString name;
        bool unnamed = false;
        QString description;
        ColumnReading choice;
        std::optional<ColumnType> declared;
        std::optional<Cells> numbers;
        Words words;
        std::vector<double> codes; ///< behind each word, if the words are value labels
        char mark = '\0';
        std::optional<std::size_t> ambiguous; ///< the code of a value such as 1,234
    };

    void settleNames(const QStringList& names);
    void applyChoices();
    void findOptionLists();
    void settleMarks(RowSpan lines);
    void reportAmbiguous(const Slot& slot, RowSpan lines);
    Column makeColumn(Slot& slot, std::size_t rows) const;
    void dropMargins(std::vector<Column>& columns, std::size_t rows);

    Reading& reading_;
    NumberStyle style_;
    bool hasHeader_;
    std::vector<Slot> slots_;
};

} // namespace cutpoint
