#pragma once

#include "ui/export/export_task.h"
#include "ui/export/figure_files.h"

#include <QDialog>

class QComboBox;
class QFormLayout;
class QLabel;
class QSpinBox;

namespace cutpoint {

class PageForm;
class PagePreview;

/// Chooses what to export and how it looks, beside a preview. It keeps those choices from one showing to the next.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    explicit ExportDialog(QWidget* window);

    /// Opens on one panel, or else on the dashboard, whose panels are those of the plate.
    void offer(const Plate& dashboard, const std::optional<PanelState>& panel, std::optional<Motion> motion = {});
    void done(int result) override;

Q_SIGNALS:
    /// The user has said what to write, and where.
    void requested(const QString& doing, const cutpoint::ExportWork& work);

private:
    struct Subject {
        std::vector<PanelState> panels;
        bool fileEach = false;
    };

    void addSubjectRows();
    QLayout* makeButtons();
    const Subject& subject() const;
    std::optional<Motion> motion() const;
    FileFormat format() const;
    bool writesOnePicture() const { return !subject().fileEach && !motion(); }
    Plate plate() const;

    void buildFigures();
    void showChoices();
    void save();
    void saveNumbers();
    void copy();
    /// Asks where to make a new folder, so that no earlier export is overwritten.
    void saveInFolder(const QString& name, const std::function<QStringList(const QString&, const Job&)>& write);
    void request(const ExportWork& work);

    QFormLayout* form_;
    QComboBox* subject_ = nullptr;
    QComboBox* motion_ = nullptr;
    QSpinBox* frames_ = nullptr;
    QComboBox* format_ = nullptr;
    PageForm* page_ = nullptr;
    QLabel* outcome_;
    QPushButton* copy_ = nullptr;
    PagePreview* preview_;

    Plate dashboard_;
    std::vector<Subject> subjects_;
    std::vector<FigurePtr> built_; ///< those that the preview shows
    Worker builder_;
};

} // namespace cutpoint
