#pragma once

#include "core/base/classes.h"
#include "core/base/job.h"
#include "core/base/problem.h"
#include "core/features/encoder.h"
#include "core/metrics/score_scale.h"
#include "core/numeric/linear_model.h"
#include "core/optimise/termination.h"

#include <QJsonObject>

#include <memory>

namespace cutpoint {

/// A step of training that a model can go back to.
struct Milestone {
    int step = 0;
    double seconds = 0; ///< of the training's own work so far
    std::optional<double> objective;
};

/// How far training came, and how it ended. A step is an epoch, a tree or the like.
struct Progress {
    std::vector<Milestone> milestones; ///< rising from step 0; none for a model that is fitted all at once
    int steps = 0;
    int stepLimit = 0;
    Termination termination = Termination::Converged;
    std::optional<Warning> warning; ///< if it ended badly

    /// The solver that ran, with the settings that it used, whether typed or chosen.
    std::optional<SolverSettings> solver;
    std::optional<double> objective;

    bool converged() const { return termination == Termination::Converged; }
    /// The last milestone that is not after a step.
    const Milestone& milestoneAt(int step) const;
};

/// What the first members of an ensemble have made of some rows, so that later ones need only add to it.
struct RunningSums {
    int steps = 0;
    std::vector<double> sums; ///< in the order that the model likes; empty before the first use
    std::vector<int> voters;  ///< by row, where members vote
};

class Model;
using ModelPtr = std::shared_ptr<const Model>;

/// What training has learned. It never changes, so any thread may use it. Only the first three functions must be
/// written: the others default to what is safe for any model.
class Model : public std::enable_shared_from_this<Model> {
public:
    explicit Model(Progress progress = {}) : progress_(std::move(progress)) {}
    virtual ~Model() = default;

    /// Raw scores for rows that were encoded like the training rows.
    virtual ScoreMatrix score(const DesignMatrix& x, const Job& job) const = 0;
    virtual ScoreScale scale() const = 0;
    /// One member, whose key tells the family's `load` that this is its own.
    virtual QJsonObject save() const = 0;

    // Steps.

    const Progress& progress() const { return progress_; }
    /// The model as it stood at one of its milestones.
    virtual ModelPtr atStep(int step) const;
    /// The scores at each of the rising steps, which may go beyond its last. `trainingRows`, if not empty, says which
    /// row of the training matrix each row of `x` was; a model with `outOfSampleScores` then scores them in that way.
    virtual std::vector<ScoreMatrix> stagedScores(const DesignMatrix& x, std::span<const int> steps,
                                                  RowSpan trainingRows, const Job& job) const;
    /// The same, for a model that is still growing: an ensemble goes on from `sums`, which an earlier stage of it left
    /// for these rows. No step may lie before theirs. With no steps, it only brings them up to date.
    virtual std::vector<ScoreMatrix> resumedScores(const DesignMatrix& x, std::span<const int> steps,
                                                   RowSpan trainingRows, RunningSums&, const Job& job) const {
        return stagedScores(x, steps, trainingRows, job);
    }
    /// Scores of the training rows that were made without them, as out-of-bag votes are. Null means that inner folds
    /// must be fitted to get such scores.
    virtual const ScoreMatrix* outOfSampleScores() const { return nullptr; }

    // Explanations.

    /// Null unless there are two classes and the raw score is a weighted sum of the terms.
    virtual const LinearModel* linear() const { return nullptr; }
    /// With more than two classes, the weights of each, if its margin is a weighted sum of the terms.
    virtual std::span<const LinearModel> linearByClass() const { return {}; }
    /// Each term's share in the model, where training yields one. A term whose share is 0 changes no score.
    virtual std::span<const double> importances() const { return {}; }

    /// Multiplications, roughly, to score one row beyond reading its terms. It sizes grids and samples.
    virtual double costPerRow() const { return 0; }
    /// The training rows that it keeps, and that its file gives away: rising positions in the training matrix.
    virtual Rows heldRows() const { return {}; }

    // For a model that reads a column as it is, and so has no terms.

    virtual QStringList columns(const Encoder& encoder) const { return encoder.columns(); }
    virtual ScoreMatrix scoreRows(const Encoder& encoder, const Table& table, RowSpan rows, const Job& job) const;
    /// Empty if the usual one of the scale serves.
    virtual std::optional<double> defaultThreshold() const { return {}; }
    /// The scale once the rows of another table are scored too.
    virtual ScoreScale scaleWith(const Table&) const { return scale(); }

private:
    Progress progress_;
};

} // namespace cutpoint
