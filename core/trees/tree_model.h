#pragma once

#include "core/model/family.h"
#include "core/trees/growth.h"
#include "core/trees/tree.h"

// What the families of trees have in common.

namespace cutpoint {

class TreeModel : public Model {
public:
    /// `seconds` says when each step was done; a loaded model has none.
    TreeModel(int steps, int stepLimit, bool stopped, std::span<const double> seconds, std::vector<double> importances);

    virtual std::size_t treeCount() const = 0;
    virtual const Tree& tree(std::size_t index) const = 0;

    std::span<const double> importances() const override { return importances_; }
    double costPerRow() const override { return 8.0 * treeCount(); }

protected:
    /// The `seconds` that it was made with.
    std::vector<double> stepSeconds() const;
    /// Under k-fold a fold's model may have ended before a step that is asked of it.
    std::vector<int> reached(std::span<const int> steps) const;

private:
    std::vector<double> importances_;
};

/// Unscaled terms, with one for every level of a category.
InputKind treeInput(const Recipe& recipe);
TreeLimits treeLimits(const Recipe& recipe, int defaultMinLeaf = 1);

Setting maxDepthSetting();
/// "at most 3" or "unlimited".
QString depthPhrase(const Recipe& recipe);
/// scikit-learn's arguments for the limits that are not its defaults.
QStringList limitArguments(const TreeLimits& limits, std::size_t pythonMinLeaf = 1);
/// For `cutpoint run`: each term's importance, and the leaves of all the trees.
QJsonObject treeReport(const Fit& fit);

SweepKind treeCountSweep(const QString& label);
SweepKind depthSweep();
SweepKind minLeafSweep();

} // namespace cutpoint
