#include "core/figures/families/tree_rules.h"

#include "core/base/text.h"

#include <algorithm>
#include <ranges>

namespace cutpoint {

TreeRules::TreeRules(const Tree& tree, const Encoder& encoder)
    : tree_(tree), encoder_(encoder), parents_(tree.nodes.size()) {
    for (std::uint32_t node = 0; node < parents_.size(); ++node)
        if (const std::uint32_t left = tree.nodes[node].left)
            parents_[left] = parents_[left + 1] = node;
}

const Input* TreeRules::inputOf(std::uint32_t term) const {
    return encoder_.terms[term].isProduct() ? nullptr : &encoder_.inputs[encoder_.terms[term].inputs.front()];
}

/// A product of scaled numbers has no units in the file, and stays as it is.
double TreeRules::inFileUnits(std::uint32_t term, double cell) const {
    const Input* input = inputOf(term);
    if (!input || encoder_.isIndicator(encoder_.terms[term]))
        return cell;
    const double value = cell * input->stored.spread + input->stored.centre;
    return input->logShift ? std::exp(value) - *input->logShift : value;
}

QString TreeRules::nameOf(std::uint32_t term) const {
    return inputOf(term) ? isolated(inputOf(term)->column)
                         : Text::tr("scaled %1").arg(isolated(encoder_.terms[term].name));
}

/// With the fewest digits that move the cut by next to nothing: a little of the column's spread or, if `exact`, the
/// rounding of the matrix's cells.
QString TreeRules::formatCut(std::uint32_t term, double cut, bool exact) const {
    const Input* input = inputOf(term);
    const double cell = input ? input->stored(input->prepared(cut)) : cut;
    const double step = exact ? 1e-6 * std::max(std::abs(cell), 0.1) : 1e-3;
    const double tolerance = std::abs(inFileUnits(term, cell + step) - cut);
    if (std::abs(cut) <= tolerance && (exact || formatCut(term, cut, true) == "0"))
        return "0";
    int digits = 3;
    while (digits < 15 && std::abs(QString::number(cut, 'g', digits).toDouble() - cut) > tolerance)
        ++digits;
    // Halfway between two whole numbers must not round to one of them.
    if (const double half = std::floor(cut) + 0.5;
        std::abs(cut - half) < std::min(1e-3 * tolerance, 0.01) && std::abs(cut) >= 1)
        digits = std::max(digits, static_cast<int>(std::log10(std::abs(half))) + 2);
    return formatNumber(cut, digits);
}

QStringList TreeRules::question(std::uint32_t node) const {
    const auto [cut, term, left] = tree_.nodes[node];
    if (marksMissing(term))
        return {nameOf(term), Text::tr("is missing")};
    if (isLevel(term))
        return {nameOf(term), "= " + isolated(inputOf(term)->levelName(encoder_.terms[term].level))};
    return {nameOf(term), "≤ " + formatCut(term, inFileUnits(term, cut), false)};
}

std::array<std::uint32_t, 2> TreeRules::answers(std::uint32_t node) const {
    const auto [cut, term, left] = tree_.nodes[node];
    return isLevel(term) || marksMissing(term) ? std::array{left + 1, left} : std::array{left, left + 1};
}

std::vector<TermRange> TreeRules::ranges(std::uint32_t node) const {
    std::vector<std::uint32_t> path;
    for (; node != 0; node = parents_[node])
        path.push_back(node);
    std::vector<TermRange> ranges;
    for (const std::uint32_t child : path | std::views::reverse) {
        const auto [cut, term, left] = tree_.nodes[parents_[child]];
        const auto known = std::ranges::find(ranges, term, &TermRange::term);
        TermRange& range = known == ranges.end() ? ranges.emplace_back(TermRange{term}) : *known;
        (child == left ? range.atMost : range.above) = inFileUnits(term, cut);
    }
    return ranges;
}

QString TreeRules::phrase(const TermRange& range, bool exact) const {
    const QString name = nameOf(range.term);
    if (marksMissing(range.term))
        return (std::isfinite(range.above) ? Text::tr("%1 is missing") : Text::tr("%1 is not missing")).arg(name);
    if (isLevel(range.term)) {
        const Input& input = *inputOf(range.term);
        const int level = encoder_.terms[range.term].level;
        const bool has = std::isfinite(range.above);
        if (has || input.levels.size() == 2)
            return name + " = " + isolated(input.levelName(has ? level : 1 - level));
        return name + " ≠ " + isolated(input.levelName(level));
    }
    const auto cut = [&](double value) { return formatCut(range.term, value, exact); };
    if (std::isinf(range.atMost))
        return name + " > " + cut(range.above);
    return (std::isinf(range.above) ? QString() : cut(range.above) + " < ") + name + " ≤ " + cut(range.atMost);
}

QString TreeRules::rule(std::uint32_t node, bool exact) const {
    const std::vector<TermRange> all = ranges(node);
    // Once a category's level is known, the levels that it is not go without saying.
    const auto isImplied = [&](const TermRange& range) {
        return isLevel(range.term) && std::isinf(range.above) && std::ranges::any_of(all, [&](const TermRange& other) {
                   return inputOf(other.term) == inputOf(range.term) && std::isfinite(other.above);
               });
    };
    QStringList phrases;
    for (const TermRange& range : all)
        if (!isImplied(range))
            phrases << phrase(range, exact);
    return phrases.isEmpty() ? Text::tr("All rows") : phrases.join(Text::tr(" and "));
}

} // namespace cutpoint
