#pragma once

#include <QWidget>

namespace cutpoint {

class Document;

/// The editor that suits one field, without a label. It edits the document and follows it, carries the field's help as
/// its tooltip, and has the key as its object name: a QComboBox for a choice, a QCheckBox for a flag, and otherwise a
/// QLineEdit. A share reads as a percentage. Whoever places it shows and hides it.
QWidget* makeFieldEditor(Document& document, const QString& key, QWidget* parent = nullptr);

} // namespace cutpoint
