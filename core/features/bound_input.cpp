#include "core/features/bound_input.h"

#include "core/base/text.h"
#include "core/data/spelling.h"

#include <algorithm>

namespace cutpoint {
namespace {

std::optional<double> exactNumber(const QString& level) {
    bool isNumber = false;
    const double number = level.toDouble(&isNumber);
    return isNumber && std::abs(number) < 0x1p53 ? std::optional(number) : std::nullopt;
}

/// Failing its own spelling, "1.0" takes the level "1": another program may have written the table. An older
/// model may have two levels with one key, such as "No" and "No.", so the exact spelling comes first.
std::vector<int> matchLevels(const Input& input, const CodedCells& cells) {
    QHash<QString, int> bySpelling;
    QHash<QString, int> byKey;
    QHash<double, int> byNumber;
    for (int level = 0; level < input.levels.size(); ++level) {
        bySpelling.insert(input.levels[level], level);
        byKey.insert(levelKey(input.levels[level]), level);
        if (const std::optional<double> number = exactNumber(input.levels[level]))
            byNumber.insert(*number, level);
    }
    std::vector<int> levels{byKey.value(QString(), BoundInput::unseen)};
    for (const QString& text : cells.levels) {
        int level = bySpelling.value(text, BoundInput::unseen);
        if (level == BoundInput::unseen)
            level = byKey.value(levelKey(text), level);
        if (const auto number = level == BoundInput::unseen ? exactNumber(text) : std::nullopt)
            level = byNumber.value(*number, level);
        levels.push_back(level);
    }
    return levels;
}

} // namespace

QString levelKey(const QString& level) {
    const QString plain = withoutFinalStop(inUsualWidth(level.simplified()));
    const QString folded = plain.toCaseFolded();
    bool isGenotype = folded.size() % 2 == 0;
    for (qsizetype at = 0; isGenotype && at < folded.size(); at += 2)
        isGenotype = folded[at] == folded[at + 1];
    return isGenotype ? plain : folded;
}

Column BoundInput::respelt() const {
    if (!input->isCategory())
        return *column;
    CodedCells cells = *column->coded();
    for (qsizetype code = 0; code < cells.levels.size(); ++code)
        if (levels[code + 1] != unseen)
            cells.levels[code] = input->levels[levels[code + 1]];
    return Column::ofCategories(column->name, std::move(cells.codes), cells.levels);
}

std::vector<BoundInput> bindInputs(const Encoder& encoder, const Table& table) {
    std::vector<BoundInput> bound;
    for (const Input& input : encoder.inputs) {
        const Column& column = table.column(input.column);
        if (input.isCategory() == column.isNumeric()) {
            const QString message =
                input.isCategory()
                    ? Text::tr("The column %1 held categories in training, but holds numbers in %2. Read it as "
                               "categories (data.columns).")
                    : Text::tr("The column %1 held numbers in training, but holds text in %2. Read it as numbers "
                               "(data.columns).");
            throw InputError(message.arg(quoted(column.name), table.name));
        }
        bound.push_back({&input, &column, column.coded() ? matchLevels(input, *column.coded()) : std::vector<int>(),
                         encoder.unseen == UnseenPolicy::Commonest ? input.commonest : BoundInput::unseen});
    }
    return bound;
}

} // namespace cutpoint
