#pragma once

#include "ui/forms/section.h"

// The sections of the settings pane, from the top down.

class QPushButton;

namespace cutpoint {

/// `source` is "data" or "validation.data".
QPushButton* makeImportButton(Document& document, const QString& source);

Section* makeDataSection(Document& document, QWidget* parent);
Section* makeLabelSection(Document& document, QWidget* parent);
Section* makeValidationSection(Document& document, QWidget* parent);
Section* makeFeaturesSection(Document& document, QWidget* parent);
Section* makeModelSection(Document& document, QWidget* parent);
Section* makeSolverSection(Document& document, QWidget* parent);
Section* makePinsSection(Document& document, QWidget* parent);

} // namespace cutpoint
