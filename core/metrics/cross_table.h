#pragma once

#include <optional>
#include <span>
#include <vector>

namespace cutpoint {

/// A contingency table: the rows with each level of a column, in each class. Empty levels and classes play no part
/// in its statistics, each of which is empty where it is undefined.
struct CrossTable {
    struct Test {
        double p = 1;
        bool isExact = false;       ///< Fisher's, in place of Pearson's chi-squared
        bool isApproximate = false; ///< an expected count is under 5, but the table is too large for Fisher's test
    };

    std::vector<std::vector<std::size_t>> counts; ///< by level, then by class

    std::vector<double> levelTotals() const;
    std::vector<double> classTotals() const;
    CrossTable transposed() const;

    /// As R's `chisq.test`, with Yates's correction for 2 × 2; as `fisher.test` where an expected count is under 5.
    std::optional<Test> test() const;
    /// Yang and Dalton's (2012) for two classes; of more, the mean over all pairs.
    std::optional<double> standardisedDifference() const;
    /// The AUC of a class against the rest, when each level scores the share of its rows that are of that class.
    std::optional<double> auc(std::size_t id) const;
};

/// The same AUC from the tables of several folds, each ranked by the shares in the others, so that many levels gain
/// nothing by chance. Only rows of one fold are compared. A level that the other folds lack scores their overall share.
std::optional<double> crossValidatedAuc(std::span<const CrossTable> folds, std::size_t id);

} // namespace cutpoint
