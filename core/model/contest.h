#pragma once

#include "core/model/family.h"

// Families compared on the same inner folds, for `model.kind: best` and for the window's ranking alike.

namespace cutpoint {

/// How a family's best contender did on rows that it had not learned from.
struct Standing {
    const ModelFamily* family = nullptr;
    Recipe recipe;              ///< margins are calibrated in it, so that it gives probabilities
    std::vector<double> losses; ///< the log loss of each row; none if no contender could be fitted
    QString failure;            ///< then, why
    double logLoss = HUGE_VAL;
    double margin = 0;         ///< half the width of its 95% interval
    double accuracy = 0;       ///< of the likeliest class
    double seconds = 0;        ///< for all of its contenders and folds
    bool withinChance = false; ///< a paired test at 5% does not tell it from the winner

    Interval interval() const { return {std::max(0.0, logLoss - margin), logLoss + margin}; }
};

class Contest {
public:
    /// Every family that learns from features and suits the data takes part. Of the recipe's own model, only the
    /// class weights play a part: in training, and in the loss.
    Contest(std::span<const ModelFamily> families, const Recipe& recipe, const LabelledRows& rows,
            const Encoder& encoder);

    /// Best first; on a tie, the one that was tried earlier.
    const std::vector<Standing>& standings() const { return standings_; }
    /// The families that are still to be tried, in order.
    std::vector<const ModelFamily*> waiting() const;
    /// Those that learn from features, but do not suit this data.
    const std::vector<const ModelFamily*>& unsuited() const { return unsuited_; }
    bool finished() const { return standings_.size() == entries_.size(); }
    double progress() const {
        return finished() ? 1 : static_cast<double>(standings_.size()) / static_cast<double>(entries_.size());
    }

    /// Tries the next family. If that is cancelled, the contest stays as it was.
    void advance(const Tuner& tuner);
    /// Throws an InputError if no family has been fitted.
    const Standing& winner() const;

private:
    struct Entry {
        const ModelFamily* family;
        std::vector<Recipe> contenders;
    };

    Rows groups_; ///< of the rows that `Standing::losses` are for; empty if each stands alone
    std::vector<Entry> entries_;
    std::vector<const ModelFamily*> unsuited_;
    std::vector<Standing> standings_;
};

} // namespace cutpoint
