#pragma once

#include <QWidget>

#include <functional>

class QComboBox;

namespace cutpoint {

class Document;

/// The editor that suits one field, without a label. It edits the document and follows it, carries the field's help as
/// its tooltip, and has the key as its object name: a QComboBox for a choice, a QCheckBox for a flag, a QSpinBox for a
/// whole number that must be given, and otherwise a QLineEdit. A share reads as a percentage. Whoever places it shows
/// and hides it.
QWidget* makeFieldEditor(Document& document, const QString& key, QWidget* parent = nullptr);

/// The editor of a choice, which leaves it to `choose` to edit the document.
QComboBox* makeChoiceEditor(Document& document, const QString& key, const std::function<void(const QString&)>& choose);

/// Runs over the field's usual range in equal ratios. Its object name is the key and ".slider".
QWidget* makeLogSlider(Document& document, const QString& key);

/// Calls `update` now, and whenever the experiment or the table changes while `owner` lives.
void follow(Document& document, QObject* owner, const std::function<void()>& update);

} // namespace cutpoint
