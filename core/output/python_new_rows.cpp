#include "core/output/python_new_rows.h"

#include "core/base/text.h"
#include "core/data/formula.h"
#include "core/data/levels.h"
#include "core/data/table_changes.h"
#include "core/output/python_parts.h"
#include "core/pipeline/sources.h"

#include <algorithm>

namespace cutpoint {
namespace {

// As `spellingKey`, and among levels as `matchLevels`.
constexpr const char* recodedFunction =
    R"(def recoded(cells: pd.Series, names: dict[str, str], levels: bool = False) -> pd.Series:
    """New names for values: by their spelling, or else whatever their letter case, width, spacing or number form.

    "" is missing. Among a model's `levels`, a final full stop does not count either, and the case of a genotype does.
    """

    def keys(given: str) -> list[str | float]:
        text = "".join(normalize("NFKC", letter) if east_asian_width(letter) == "F" else letter for letter in given)
        text = normalize("NFC", " ".join(text.split()))
        word = text.removesuffix(".") if levels and text != "." and not text.endswith("..") else text
        folded = "".join(letter.casefold() if len(letter.casefold()) == 1 else letter.lower() for letter in word)
        word = word if levels and folded[::2] == folded[1::2] else folded
        try:
            number = float(text)
        except ValueError:
            return [word]
        is_plain = "_" not in text and (given if levels else text).isascii()
        return [word, number] if is_plain and abs(number) < 2**53 else [word]

    in_turn = names.items() if levels else reversed(names.items())
    by_key = {key: new for old, new in in_turn for key in keys(old)}

    def name_of(cell: object) -> str:
        text = "" if pd.isna(cell) else normalize("NFC", str(cell).strip())
        return names.get(text, next((by_key[key] for key in keys(text) if key in by_key), text))

    return cells.map(name_of))";

constexpr const char* parsedFunction = R"(def parsed(cells: pd.Series) -> pd.Series:
    """Any word but the usual ones for a missing cell raises an error."""
    missing = cells.str.strip().str.lower().isin(["", "?", ".", "na", "n/a", "n.a.", "nan", "null", "<na>"])
    return cells.mask(missing).astype(float))";

constexpr const char* roundedFunction = R"(def rounded(x: pd.Series, digits: float = 0) -> pd.Series:
    """Halves go away from zero."""
    return np.copysign(np.floor(np.abs(x) * 10.0**digits + 0.5), x) / 10.0**digits)";

QString cellsOf(const QString& name) {
    return "x[" + pythonCell(name) + ']';
}

/// From an expression for a column's cells to one for its values.
QString valuesOf(QString cells, const Column& column, const ColumnReading& reading, const Encoder& encoder) {
    LevelNames names = reading.levels;
    for (const QString& value : reading.missing)
        names[value] = QString();
    QStringList entries;
    for (const auto& [value, name] : names)
        entries << pythonText(value) + ": " + pythonText(name);
    if (!entries.isEmpty())
        cells = pythonItems("recoded(" + cells + ", {", entries, "})");
    if (column.isNumeric())
        return "parsed(" + cells + ')';

    // The script's model knows each level only as its data file spells it: "+ve" with an apostrophe in front.
    QStringList levels;
    if (const auto input = std::ranges::find(encoder.inputs, column.name, &Input::column);
        input != encoder.inputs.end())
        for (const QString& level : input->levels)
            levels << pythonText(level) + ": " + pythonCell(level);
    return pythonItems("recoded(" + cells + ", {", levels, "}, levels=True)");
}

QStringList computingLines(const Table& table, const Column& column, const ColumnReading& reading,
                           const Encoder& encoder) {
    const Formula formula(column.description, table);
    QStringList inputs;
    QStringList names;
    for (const Column* input : formula.inputs()) {
        inputs << cellsOf(input->name);
        names << pythonCell(input->name);
    }
    const QString own = cellsOf(column.name);
    QStringList lines{
        own + " = " + formula.inPython(inputs),
        QString("%1 = %1.where(np.isfinite(%1) & x[[%2]].notna().all(axis=1))").arg(own, names.join(", "))};
    if (column.coded() || !reading.levels.empty() || !reading.missing.isEmpty())
        lines << own + " = " + valuesOf(own, column, reading, encoder);
    return lines;
}

} // namespace

void addNewRows(PythonCode& code, const Run& run, const QString& scores) {
    const Table& table = *run.data->train.table;
    const ColumnRecipe recipe = columnRecipeOf(table, run.recipe.data, run.fit->columns());
    const auto renames = [](const auto& entry) { return !entry.second.name.isEmpty() || !entry.second.levels.empty(); };
    if (recipe.computed.empty() && std::ranges::none_of(recipe.readings, renames))
        return;

    const Encoder& encoder = run.fit->encoder;
    QStringList lines{"def read_rows(file: str) -> pd.DataFrame:",
                      R"("""The model's columns, renamed and computed from a CSV file with the original ones.""")",
                      "cells = pd.read_csv(file, dtype=str, keep_default_na=False, skipinitialspace=True)",
                      "x = pd.DataFrame(index=cells.index)"};
    for (const Column& column : table.columns())
        if (!column.isComputed() && recipe.readings.contains(column.sourceName()))
            lines << cellsOf(column.name) + " = " +
                         valuesOf("cells[" + pythonText(column.sourceName()) + ']', column,
                                  recipe.readings.at(column.sourceName()), encoder);
    for (const ComputedColumn& computed : recipe.computed) {
        const Column& column = table.column(computed.name);
        lines << computingLines(table, column, readingOf(run.recipe.data, table, column), encoder);
    }
    QStringList columns = run.fit->columns();
    std::ranges::transform(columns, columns.begin(), pythonCell);
    const QString function = (lines << "return x[[" + columns.join(", ") + "]]").join('\n').replace('\n', "\n    ");

    if (function.contains("recoded(")) {
        code.definitions << recodedFunction;
        code.imports["unicodedata"] << "east_asian_width" << "normalize";
    }
    if (function.contains("parsed("))
        code.definitions << parsedFunction;
    if (function.contains("rounded("))
        code.definitions << roundedFunction;
    code.definitions << function;
    code.imports["sys"] << "argv";
    code.steps << "if len(argv) > 1:\n    new = read_rows(argv[1])\n    print(\"Scores of the new rows:\")\n"
                  "    print(pd.DataFrame(" +
                      scores + ").to_csv(index=False, header=False), end=\"\")";
}

} // namespace cutpoint
