#pragma once

#include "core/experiment/experiment.h"
#include "ui/document/worker.h"

#include <QDialog>
#include <QTimer>

class QFormLayout;
class QLabel;
class QPlainTextEdit;
class QProgressBar;
class QPushButton;
class QSpinBox;
class QTabWidget;
class QTableWidget;

namespace cutpoint {

class EncodingChooser;
class OverrideBox;
struct ImportPreview;

/// The import preview: each guess about a file with its override, beside the rows as they are then read. It can be
/// accepted only when the file reads without an error.
class ImportDialog : public QDialog {
    Q_OBJECT

public:
    /// `key` is the setting to start at, such as a remedy's "data.encoding" or "validation.data.encoding".
    explicit ImportDialog(DataSource source, const QString& key = {}, QWidget* parent = nullptr);

    /// The source with the overrides as they stand.
    DataSource source() const;

    /// Whether this is the dialog for a remedy's key.
    static bool handles(const QString& key);

private:
    void addFields();
    void addField(const char* name, const QString& label, const QString& help, QWidget* field);
    void addViews();
    void focusField(const QString& key);
    void read();
    void showPreview(const ImportPreview& preview);
    void showGuesses(const ImportPreview& preview);
    void showRows(const ImportPreview& preview);

    DataSource original_;
    QString startKey_;
    QFormLayout* form_;
    OverrideBox* sheet_ = nullptr;
    OverrideBox* encoding_ = nullptr;
    OverrideBox* separator_ = nullptr;
    OverrideBox* decimal_ = nullptr;
    OverrideBox* header_ = nullptr;
    QSpinBox* skip_ = nullptr;
    QTabWidget* views_;
    QTableWidget* rows_;
    QPlainTextEdit* text_;
    EncodingChooser* encodings_;
    QLabel* summary_;
    QLabel* message_;
    QProgressBar* progress_;
    QPushButton* open_ = nullptr;
    bool opensOnceRead_ = false;
    QTimer progressTimer_;
    Worker worker_;
};

} // namespace cutpoint
