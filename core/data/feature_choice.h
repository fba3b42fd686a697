#pragma once

#include "core/data/input_kind.h"
#include "core/data/table.h"
#include "core/experiment/experiment.h"

namespace cutpoint {

/// The columns that are features unless the user says otherwise.
QStringList defaultFeatures(const Table& table, const QString& labelColumn, const QString& groupColumn = {},
                            const QString& timeColumn = {});

/// The columns that the model reads: the user's choice, or else the default.
QStringList chosenFeatures(const Table& table, const QString& label, const Recipe& recipe, const InputKind& input);

/// Says which columns are not among the default `features`, and why.
Warnings unusedColumnNotes(const Table& table, const QString& labelColumn, const QStringList& features,
                           const QString& timeColumn);

} // namespace cutpoint
