#pragma once

#include "core/output/report_content.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QLineEdit;

namespace cutpoint {

/// Asks for a report's title, date, form and sections, and then for its file. It deletes itself when it is closed.
class ReportDialog : public QDialog {
    Q_OBJECT

public:
    ReportDialog(const QString& dataName, const std::vector<PanelState>& panels, QWidget* window);

Q_SIGNALS:
    void requested(const cutpoint::ReportOptions& options, const QString& path);

private:
    ReportOptions options() const;
    QList<QWidget*> rememberedControls() const;
    void followForm();
    void save(const QString& dataName);

    QLineEdit* title_;
    QLineEdit* date_;
    QComboBox* form_;
    QComboBox* format_;
    QList<QCheckBox*> sections_; ///< by ReportSection
};

} // namespace cutpoint
