#pragma once

#include "core/pipeline/run.h"

// How much a model owes to the rows that it happened to be given.

namespace cutpoint {

inline constexpr std::size_t refitCount = 20;

enum class Draws {
    Fresh,   ///< new rows from the generator; only for a run that `hasKnownTruth`
    Resample ///< the bootstrap of the training rows
};

/// Whether the run's rows and classes are just as a generator made them.
bool hasKnownTruth(const Run& run);

/// The errors are shares of rows that the fits did not learn from, called at the default threshold.
struct RefitStudy {
    double error = 0;                ///< of a fit, on average
    double errorOfMean = 0;          ///< of the mean of the fits' scores
    double disagreement = 0;         ///< how often a fit calls a row otherwise than that mean does
    std::optional<double> bestError; ///< of the Bayes classifier, on the same rows
    QString judgedOn;                ///< those rows, as a phrase
    /// What each fit gave the rows of the grid, as shown scores, and their mean.
    std::vector<ScoreMatrix> onGrid;
    ScoreMatrix meanOnGrid;
};

/// Fits the run's model again on each of `refitCount` draws as large as its training rows, with progress. Settings
/// that were chosen for the run stay as they are. `grid` may be null.
RefitStudy refitStudy(const Run& run, Draws draws, const Job& job, const Table* grid = nullptr);

} // namespace cutpoint
