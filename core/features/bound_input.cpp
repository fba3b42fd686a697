#include "core/features/bound_input.h"

#include "core/base/text.h"

namespace cutpoint {
namespace {

std::vector<int> matchLevels(const Input& input, const CodedCells& cells) {
    QHash<QString, int> known;
    for (int level = 0; level < input.levels.size(); ++level)
        known.insert(input.levels[level], level);
    std::vector<int> levels{known.value(QString(), BoundInput::unseen)};
    for (const QString& level : cells.levels)
        levels.push_back(known.value(level, BoundInput::unseen));
    return levels;
}

} // namespace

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
        bound.push_back({&input, &column, column.coded() ? matchLevels(input, *column.coded()) : std::vector<int>()});
    }
    return bound;
}

} // namespace cutpoint
