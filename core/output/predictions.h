#pragma once

#include "core/output/csv.h"
#include "core/output/model_file.h"

// A threshold is a shown score. Each function throws an InputError or Cancelled.

namespace cutpoint {

/// Each scored row with its own columns, then its score, decision, true class, and split or fold.
void writePredictions(const Run& run, const Threshold& threshold, const QString& path, const Job& job);

/// New rows with their own columns, then their score and decision.
struct Predictions {
    CsvRows csv;
    std::optional<std::size_t> calledPositive; ///< of two classes
    Warnings warnings;                         ///< they also say where the rows differ from those of training
    std::size_t ownColumns = 0;
};

/// Further columns for each row: its main reasons, and which of its cells are unlike any in training.
enum class Reasons { Omitted, Given };

/// The source needs the model's columns, in any order, and no label.
Predictions predict(const SavedModel& model, const DataSource& source, const Job& job,
                    Reasons reasons = Reasons::Omitted);

void writePredictions(const Predictions& predictions, QIODevice& device, const Job& job);
void writePredictions(const Predictions& predictions, const QString& path, const Job& job);

} // namespace cutpoint
