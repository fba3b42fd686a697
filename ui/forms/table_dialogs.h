#pragma once

#include "core/data/table.h"

class QWidget;

// The dialogs that change the table. The document must have one.

namespace cutpoint {

class Document;

void openFilterDialog(Document& document, QWidget* parent);

/// For the computed column of this name, or with none for a new one.
void openFormulaDialog(Document& document, const QString& name, QWidget* parent);
/// The first computed column that the document's table lacks because its formula failed; else nothing.
QString failedFormula(const Document& document);

/// Renames and merges the values of a column of `editedTable`. Throws an InputError if it has too many to list.
void openLevelsDialog(Document& document, const Column& column, QWidget* parent);

} // namespace cutpoint
