#include "core/figures/families/annotated_tree.h"

#include "core/base/index_range.h"
#include "core/base/text.h"
#include "core/figures/parts.h"
#include "core/figures/selection.h"
#include "core/trees/leaf_finder.h"
#include "core/trees/tree_model.h"

#include <numeric>
#include <utility>

namespace cutpoint {

AnnotatedTree::AnnotatedTree(const View& view, std::size_t treeIndex, int ownClass, const Job& job)
    : run_(view.run), shown_(shownRows(view)), tree_(static_cast<const TreeModel&>(*run_->fit->model).tree(treeIndex)),
      rules_(tree_, run_->fit->encoder), addsToMargin_(run_->fit->model->scale() == ScoreScale::LogOdds),
      classNames_(run_->data->label.classNames()), counts_(tree_.nodes.size() * classCount()),
      leavesUnder_(tree_.nodes.size(), 1), ownClass_(ownClass) {
    const Encoder& encoder = run_->fit->encoder;
    const LabelledRows& train = run_->data->train;
    Buffer<std::uint32_t> leaves = leavesOf(tree_, encoder.encode(*train.table, train.rows, job));
    for (std::size_t position = 0; position < leaves.size(); ++position)
        ++counts_[leaves[position] * classCount() + train.classes[position]];
    const bool sameRows = shown_->table == train.table && shown_->rows == train.rows;
    shownLeaves_ = sameRows ? std::move(leaves) : leavesOf(tree_, encoder.encode(*shown_->table, shown_->rows, job));

    for (auto node = static_cast<std::uint32_t>(tree_.nodes.size()); node-- > 0;) {
        if (const std::uint32_t left = tree_.nodes[node].left) {
            std::ranges::transform(countsOf(left), countsOf(left + 1), &counts_[node * classCount()], std::plus());
            leavesUnder_[node] = leavesUnder_[left] + leavesUnder_[left + 1];
        } else {
            largestValue_ = std::max(largestValue_, std::abs(tree_.nodes[node].value));
        }
    }
    if (!addsToMargin_)
        scoreLeaves();
}

void AnnotatedTree::scoreLeaves() {
    ScoreMatrix own(tree_.nodes.size(), static_cast<int>(classCount()));
    std::vector<double> shares(tree_.outputs);
    for (std::uint32_t node = 0; node < tree_.nodes.size(); ++node) {
        if (tree_.nodes[node].isLeaf())
            tree_.addOutputs(node, shares.data());
        for (std::size_t output = 0; output < shares.size(); ++output)
            own.columns[output][node] = std::exchange(shares[output], 0);
    }
    scores_ = run_->fit->calibrated(std::move(own));
    calls_ = callsOf(scores_, run_->rule());
}

std::size_t AnnotatedTree::rows(std::uint32_t node) const {
    return std::reduce(countsOf(node).begin(), countsOf(node).end());
}

Ink AnnotatedTree::inkOfClass(std::size_t id) const {
    return classInk(static_cast<int>(id), static_cast<int>(classCount()));
}

std::vector<Box::Share> AnnotatedTree::classShares(std::uint32_t node) const {
    const auto all = static_cast<double>(rows(node));
    std::vector<Box::Share> shares;
    for (std::size_t id = 0; id < classCount(); ++id)
        if (const Row count = countsOf(node)[id])
            shares.push_back({inkOfClass(id), count / all});
    return shares;
}

QString AnnotatedTree::classCounts(std::uint32_t node) const {
    constexpr std::size_t maxNamed = 5;
    const std::span<const Row> counts = countsOf(node);
    std::vector<qsizetype> ids = indexRange<qsizetype>(counts.size());
    std::erase_if(ids, [&](qsizetype id) { return counts[id] == 0; });
    std::ranges::stable_sort(ids, std::greater(), [&](qsizetype id) { return counts[id]; });
    QStringList parts;
    for (const qsizetype id : std::span(ids).first(std::min(ids.size(), maxNamed)))
        parts << Text::tr("%1 of %2").arg(formatCount(counts[id]), quoted(classNames_[id]));
    if (ids.size() > maxNamed)
        parts << "…";
    return parts.join(", ");
}

AnnotatedTree::Prediction AnnotatedTree::prediction(std::uint32_t leaf, const Cursor& cursor) const {
    if (addsToMargin_) {
        const double value = tree_.nodes[leaf].value;
        const Ink against = classCount() > 2 ? Ink::Muted : Ink::Negative;
        return {.text = (value < 0 ? "−" : "+") + formatFixed(std::abs(value), largestValue_ < 0.05 ? 3 : 2),
                .number = value,
                .ink = value < 0 ? against : inkOfClass(ownClass_),
                .strength = largestValue_ > 0 ? std::abs(value) / largestValue_ : 0};
    }
    const ScoreScale scale = run_->fit->scale;
    const int called = calls_[leaf].at(rawCut(scale, cursor.threshold));
    const bool undecided = called == classNames_.size();
    const double share = shownScore(scale, undecided ? calls_[leaf].score : scores_.of(called)[leaf]);
    if (undecided)
        return {formatPercent(share, 0), share, Text::tr("undecided"), Ink::Muted, 0};
    return {formatPercent(share, 0), share, classNames_[called], inkOfClass(called), 0.8};
}

QString AnnotatedTree::predictionTitle() const {
    if (addsToMargin_)
        return classCount() > 2 ? Text::tr("change in the margin of %1").arg(quoted(classNames_[ownClass_]))
                                : Text::tr("change in log-odds");
    return classCount() > 2 ? Text::tr("probability")
                            : Text::tr("probability of %1").arg(isolated(positiveLegend(run_->data->label)));
}

Highlight AnnotatedTree::highlight(std::uint32_t node) const {
    Highlight lit{.part = static_cast<int>(node)};
    for (const auto& [term, above, atMost] : rules_.ranges(node)) {
        const Term& made = run_->fit->encoder.terms[term];
        const Input* input = rules_.inputOf(term);
        if (rules_.isLevel(term))
            lit.region.push_back(
                {.column = input->column, .level = input->levels[made.level], .isLevel = std::isfinite(above)});
        else if (!rules_.marksMissing(term)) // a missing cell has no place on an axis
            lit.region.push_back({input ? input->column : made.name, above, atMost});
    }
    return lit;
}

Selection AnnotatedTree::select(std::uint32_t node, const Cursor& cursor) const {
    std::vector<std::uint8_t> isUnder(tree_.nodes.size());
    isUnder[node] = 1;
    for (std::uint32_t later = node + 1; later < isUnder.size(); ++later)
        isUnder[later] = isUnder[rules_.parent(later)];
    return selectIf(
        *shown_, [&](std::size_t position) { return isUnder[shownLeaves_[position]] != 0; }, rules_.rule(node),
        cursor.threshold);
}

} // namespace cutpoint
