#pragma once

#include "core/figures/families/tree_rules.h"
#include "core/figures/figure.h"
#include "core/metrics/class_table.h"

namespace cutpoint {

/// One tree of a run's model, with the rows that reach each of its nodes. The diagram and the list of rules show it.
class AnnotatedTree {
public:
    /// `ownClass` is the class to whose margin a tree of boosting adds.
    AnnotatedTree(const View& view, std::size_t treeIndex, int ownClass, const Job& job);

    const Tree& tree() const { return tree_; }
    const TreeRules& rules() const { return rules_; }
    /// A tree of boosting adds to the log-odds, and calls no class by itself.
    bool addsToMargin() const { return addsToMargin_; }

    /// The training rows in a node.
    std::size_t rows(std::uint32_t node) const;
    std::vector<Box::Share> classShares(std::uint32_t node) const;
    /// "91 of class 1, 35 of class 0", the commonest first.
    QString classCounts(std::uint32_t node) const;
    std::size_t leavesUnder(std::uint32_t node) const { return leavesUnder_[node]; }

    struct Prediction {
        QString text;   ///< "72%", "+0.12"
        double number;  ///< the same at full precision
        QString called; ///< the class's name; empty if the tree adds to a margin
        Ink ink;
        double strength;
    };
    /// What a leaf says at this cursor.
    Prediction prediction(std::uint32_t leaf, const Cursor& cursor) const;
    /// What a prediction's number is.
    QString predictionTitle() const;
    /// Of many classes, a leaf's box has room only for the name of the one that it is called.
    bool namesClasses() const { return !addsToMargin_ && classCount() > 2; }
    std::size_t classCount() const { return classNames_.size(); }

    /// Where the node's rows lie.
    Highlight highlight(std::uint32_t node) const;
    /// Those of the rows that the view shows.
    Selection select(std::uint32_t node, const Cursor& cursor) const;

private:
    std::span<const Row> countsOf(std::uint32_t node) const {
        return std::span(counts_).subspan(node * classCount(), classCount());
    }
    Ink inkOfClass(std::size_t id) const;
    void scoreLeaves();

    RunPtr run_;
    ScoredRowsPtr shown_;
    const Tree& tree_;
    TreeRules rules_;
    bool addsToMargin_;
    QStringList classNames_;
    std::vector<Row> counts_; ///< of training rows, by node and then class
    std::vector<Row> leavesUnder_;
    Buffer<std::uint32_t> shownLeaves_; ///< the leaf of each shown row

    // For a tree that adds to a margin.
    int ownClass_;
    float largestValue_ = 0;

    // For any other tree, by node.
    ScoreMatrix scores_; ///< as the fit gives them
    std::vector<Call> calls_;
};
using AnnotatedTreePtr = std::shared_ptr<const AnnotatedTree>;

/// Shows `levels` questions deep, or with 0 as many as fit its room. `from` leads to the node at the top, by a "y"
/// or "n" for each answer, with a "/" before each branch that was opened.
Figure treeDiagram(const AnnotatedTreePtr& annotated, int levels, const QString& from);

} // namespace cutpoint
