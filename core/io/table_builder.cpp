#include "core/io/table_builder.h"

#include "core/base/warning_codes.h"
#include "core/data/identifiers.h"
#include "core/experiment/keys.h"
#include "core/io/cell_text.h"
#include "core/io/missing_codes.h"
#include "core/numeric/parallel.h"

#include <QSet>

#include <algorithm>
#include <cmath>

namespace cutpoint {
namespace {

std::size_t lineOfRow(std::size_t row, RowSpan lines) {
    return lines.empty() ? row + 1 : lines[row];
}

char chosenMark(const Reading& reading) {
    const QString& mark = reading.source.decimal;
    if (!mark.isEmpty() && mark != "." && mark != ",")
        reading.refuse(Text::tr("the decimal mark (data.decimal) must be “.” or “,”, not %1.").arg(quoted(mark)),
                       keys::dataDecimal);
    return mark.isEmpty() ? '\0' : mark[0].toLatin1();
}

bool isEmptyColumn(const Column& column, std::size_t rows) {
    for (Row row = 0; row < rows; ++row)
        if (!std::isnan(column.value(row)))
            return false;
    return column.strays.empty();
}

} // namespace

TableBuilder::TableBuilder(Reading& reading, const QStringList& names, std::size_t columns, NumberStyle style)
    : reading_(reading), style_(style), hasHeader_(!names.isEmpty()) {
    reading.checkShape(0, columns);
    slots_.resize(columns);
    if (const char mark = chosenMark(reading))
        style_.mark = mark;
    settleNames(names);
    applyChoices();
}

void TableBuilder::settleNames(const QStringList& names) {
    QSet<QString> taken;
    for (std::size_t column = 0; column < slots_.size(); ++column) {
        checkpointSeldom(reading_.job, column);
        Slot& slot = slots_[column];
        slot.name = names.value(static_cast<qsizetype>(column)).simplified().normalized(QString::NormalizationForm_C);
        slot.unnamed = slot.name.isEmpty();
        if (slot.unnamed)
            slot.name = QString("column_%1").arg(column + 1);
        taken.insert(slot.name);
    }
    QHash<QString, int> lastSuffix;
    QStringList renamed;
    for (Slot& slot : slots_) {
        int& suffix = lastSuffix[slot.name];
        if (++suffix == 1)
            continue;
        while (taken.contains(slot.name + '_' + QString::number(suffix)))
            ++suffix;
        slot.name += '_' + QString::number(suffix);
        taken.insert(slot.name);
        renamed << slot.name;
    }
    if (!renamed.isEmpty())
        reading_.note(warning_codes::renamedColumn,
                      Text::tr("some columns have the same name. The repeats are now %1.").arg(quotedList(renamed)));
}

/// A choice for a column that is not here does no harm: a test file gets those of the training file.
void TableBuilder::applyChoices() {
    if (reading_.source.columns.empty())
        return;
    NameIndex index;
    for (const Slot& slot : slots_)
        index.add(slot.name);
    for (const auto& [name, choice] : reading_.source.columns) {
        const std::optional<std::size_t> column = index.find(name);
        if (!column)
            continue;
        ColumnReading& merged = slots_[*column].choice;
        merged.missing << choice.missing;
        merged.literal = merged.literal || choice.literal;
        if (choice.type != ColumnRole::Auto)
            merged.type = choice.type;
    }
}

bool TableBuilder::wantsText(std::size_t column) const {
    const Slot& slot = slots_[column];
    return slot.choice.type == ColumnRole::Category || !slot.choice.missing.isEmpty() ||
           slot.declared.value_or(ColumnType::Number) != ColumnType::Number;
}

void TableBuilder::addLabelledCode(std::size_t column, std::string_view label, double code) {
    Slot& slot = slots_[column];
    slot.words.add(label);
    slot.codes.resize(slot.words.size(), code);
}

char TableBuilder::safeMark() const {
    return style_.storedNumbers || (!style_.mark && style_.pointIsUsual) ? '.' : style_.mark;
}

/// A survey writes the ticked options as "1,3", which only looks like a decimal comma.
void TableBuilder::findOptionLists() {
    if (chosenMark(reading_) == ',')
        return;
    for (Slot& slot : slots_)
        if (slot.choice.type == ColumnRole::Auto && !slot.declared &&
            holdsOptionLists(slot.words, style_.showsPoints)) {
            slot.declared = ColumnType::Category;
            reading_.note(warning_codes::optionLists,
                          Text::tr("column %1 lists options, such as 1,2, and was read as categories. If the comma is "
                                   "a decimal mark, make its type number.")
                              .arg(quoted(slot.name)));
        }
}

/// The user's choice comes first, then the evidence of the column itself, then that of the rest of the file.
void TableBuilder::settleMarks(RowSpan lines) {
    const char chosen = chosenMark(reading_);
    parallelFor(slots_.size(), [&](std::size_t column) {
        Slot& slot = slots_[column];
        MarkEvidence evidence;
        std::size_t numbers = 0;
        for (std::size_t code = 0; !chosen && code < slot.words.size(); ++code) {
            checkpointSeldom(reading_.job, code);
            const std::string_view value = slot.words.text(code);
            const bool stored = style_.storedNumbers && parseBareNumber(value);
            if (!stored && evidence.add(value) && !slot.ambiguous)
                slot.ambiguous = code;
            numbers += looksLikeNumber(value) ? 1 : 0;
        }
        if (2 * numbers >= slot.words.size() && slot.choice.type != ColumnRole::Category &&
            (slot.choice.type == ColumnRole::Number || slot.declared != ColumnType::Category))
            slot.mark = evidence.likelier();
        else
            slot.ambiguous.reset();
    });

    MarkEvidence columns;
    for (const Slot& slot : slots_)
        if (slot.mark)
            ++(slot.mark == '.' ? columns.point : columns.comma);
    const char fileMark = style_.mark ? style_.mark : columns.undisputed();
    for (Slot& slot : slots_) {
        slot.mark = slot.mark ? slot.mark : fileMark;
        if (!slot.mark && slot.ambiguous && slot.choice.type != ColumnRole::Ignore)
            reportAmbiguous(slot, lines);
    }
    reading_.found.decimal = QChar(fileMark ? fileMark : '.');
}

void TableBuilder::reportAmbiguous(const Slot& slot, RowSpan lines) {
    const std::string_view value = slot.words.text(*slot.ambiguous);
    const auto& codes = slot.words.codes();
    const std::size_t line = lineOfRow(std::ranges::find(codes, *slot.ambiguous) - codes.begin(), lines);
    const auto readWith = [&](char mark) { return formatExact(parseWrittenNumber(value, mark)->value); };
    if (!style_.pointIsUsual)
        reading_.refuseLine(line,
                            Text::tr("%1 in column %2 may mean %3 or %4, and nothing in the file says which. Choose "
                                     "the decimal mark (data.decimal).")
                                .arg(quoted(toText(value)), quoted(slot.name), readWith('.'), readWith(',')),
                            keys::dataDecimal);
    const auto isNoted = [](const Warning& warning) { return warning.code == warning_codes::guessedDecimal; };
    if (value.find(',') != std::string_view::npos && std::ranges::none_of(reading_.warnings, isNoted))
        reading_.note(warning_codes::guessedDecimal,
                      Text::tr("%1 in column %2 was read as %3. If the comma is the decimal mark, set data.decimal.")
                          .arg(quoted(toText(value)), quoted(slot.name), readWith('.')),
                      keys::dataDecimal);
}

Column TableBuilder::makeColumn(Slot& slot, std::size_t rows) const {
    const ColumnRole role = slot.choice.type;
    WordRules rules{slot.declared, slot.choice.missing, slot.mark ? slot.mark : '.', style_.storedNumbers};
    if (role == ColumnRole::Number || role == ColumnRole::Category)
        rules.type = role == ColumnRole::Number ? ColumnType::Number : ColumnType::Category;
    // A test file and new rows are told what was missing in training.
    rules.guessesMissing = !slot.choice.literal && reading_.trainedColumns.isEmpty();
    if (!slot.choice.literal)
        rules.codes = std::move(slot.codes);

    Column column;
    if (slot.numbers) {
        column.cells = std::make_shared<Cells>(std::move(*slot.numbers));
        const bool respell = wantsText(&slot - slots_.data());
        for (Row row = 0; respell && row < rows; ++row) {
            checkpointSeldom(reading_.job, row);
            slot.words.add(column.text(row).toStdString());
        }
    }
    if (!slot.words.codes().empty())
        column = columnOfWords(std::exchange(slot.words, {}), rules, reading_.job);
    if (const auto* dense = std::get_if<DenseCells>(column.cells.get()))
        column.identifier = column.identifier || numbersNameRows(dense->values, reading_.job);
    // What pandas calls an index that it has saved and read again, once or more.
    column.identifier = column.identifier || slot.name.section('.', 0, 0) == "Unnamed: 0";
    column.name = slot.name;
    column.description = slot.description;
    column.likelyIdentifier =
        !column.identifier && role == ColumnRole::Auto && !column.labelledCodes && isLikelyIdentifier(column);
    column.identifier = column.identifier || column.likelyIdentifier;
    if (rules.guessesMissing)
        blankMissingCodes(column);
    column.ignored = role == ColumnRole::Ignore;
    return column;
}

/// Separators at the ends of rows, and a spreadsheet's margins, leave empty columns without names. Where there is
/// no header, those in the middle are real columns.
void TableBuilder::dropMargins(std::vector<Column>& columns, std::size_t rows) {
    std::vector<std::size_t> filled;
    for (std::size_t column = 0; column < columns.size(); ++column)
        if (!slots_[column].unnamed || !isEmptyColumn(columns[column], rows))
            filled.push_back(column);
    if (filled.empty())
        reading_.refuse(Text::tr("every cell of the table is missing."));

    // R and pandas write their row names in a first column with no name.
    if (hasHeader_ && slots_[filled.front()].unnamed) {
        columns[filled.front()].identifier = true;
        columns[filled.front()].likelyIdentifier = false;
    }

    // Past an empty column, cells without a name are notes beside the table.
    const auto isNamed = [&](std::size_t column) { return !slots_[column].unnamed; };
    const auto lastNamed = std::find_if(filled.rbegin(), filled.rend(), isNamed);
    if (lastNamed != filled.rend() && lastNamed != filled.rbegin() && *lastNamed.base() > *lastNamed + 1) {
        filled.erase(lastNamed.base(), filled.end());
        reading_.note(warning_codes::skippedCells,
                      Text::tr("the cells to the right of the table have no header and were left out."));
    }

    std::vector<Column> kept;
    for (std::size_t column = filled.front(); column <= filled.back(); ++column)
        if (!hasHeader_ || std::ranges::binary_search(filled, column))
            kept.push_back(std::move(columns[column]));
    columns = std::move(kept);
}

Table TableBuilder::finish(std::size_t rows, RowSpan lines) {
    if (rows == 0)
        reading_.refuse(Text::tr("there are no rows of data."), reading_.found.header ? keys::dataHeader : QString());
    findOptionLists();
    settleMarks(lines);
    std::vector<Column> columns(slots_.size());
    parallelFor(slots_.size(), [&](std::size_t column) {
        reading_.job.checkpoint();
        columns[column] = makeColumn(slots_[column], rows);
        for (StrayWord& stray : columns[column].strays)
            stray.line = lineOfRow(stray.row, lines);
    });
    dropMargins(columns, rows);
    return {std::move(columns), rows};
}

} // namespace cutpoint
