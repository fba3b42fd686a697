#pragma once

#include "ui/export/animation.h"
#include "ui/export/export_task.h"
#include "ui/export/table_files.h"

#include <QDialog>

class QComboBox;
class QFormLayout;
class QLabel;
class QSpinBox;

namespace cutpoint {

class PageForm;
class PagePreview;

/// Chooses what to export and how it looks, beside a preview. The choices of the last export are remembered.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    /// On one panel, or else on the dashboard, whose panels are those of the plate. It deletes itself when it is
    /// closed.
    ExportDialog(Plate dashboard, const std::optional<PanelState>& panel, std::optional<Motion> motion,
                 QWidget* window);

Q_SIGNALS:
    /// The user has said what to write, and where.
    void requested(const QString& doing, const cutpoint::ExportWork& work);

private:
    struct Subject {
        std::vector<PanelState> panels;
        bool fileEach = false;
    };

    void addSubjectRows();
    void offerSubjects(const std::optional<PanelState>& panel, std::optional<Motion> motion);
    QLayout* makeButtons();
    const Subject& subject() const;
    std::optional<Motion> motion() const;
    FileFormat format() const;
    bool writesOnePicture() const { return !subject().fileEach && !motion(); }
    bool writesGif() const;
    bool showsOneTable() const;
    Plate plate() const;

    void buildFigures();
    void showChoices();
    void save();
    void saveAnimation(const Animation& animation);
    void saveNumbers(TableFormat format);
    void copy();
    void copyTable();
    /// Asks for the file, under the name of the one figure or of the dashboard.
    void saveFile(const QString& suffix, const std::function<void(const QString&, const Job&)>& write);
    /// Asks where to make a new folder, so that no earlier export is overwritten.
    void saveInFolder(const QString& name, const std::function<QStringList(const QString&, const Job&)>& write);
    void request(const ExportWork& work);

    QFormLayout* form_;
    QComboBox* subject_ = nullptr;
    QComboBox* motion_ = nullptr;
    QSpinBox* frames_ = nullptr;
    QComboBox* format_ = nullptr;
    QComboBox* animationFormat_ = nullptr;
    PageForm* page_ = nullptr;
    QLabel* outcome_;
    QPushButton* copy_ = nullptr;
    QPushButton* copyTable_ = nullptr;
    PagePreview* preview_;

    Plate dashboard_;
    std::vector<Subject> subjects_;
    std::vector<FigurePtr> built_; ///< those that the preview shows
    Worker builder_;
};

} // namespace cutpoint
