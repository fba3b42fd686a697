#pragma once

#include "ui/document/document.h"
#include "ui/document/playback.h"
#include "ui/panels/view_state.h"

#include <QMainWindow>

class QToolBar;

namespace cutpoint {

class Dashboard;
class ExportMenu;
class LessonEditor;
class LessonMenu;
class LessonPlayer;
class MessageBar;
class Opener;
class ProjectFiles;
class SettingsPane;
class StatusLine;
class ThresholdBar;
class WordingSwitch;
struct Task;

/// Lays the parts out round one document, and routes keys and drops to them.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    /// Opens a file or, with no path, the housing example.
    void start(const QString& path = {});

    Document& document() { return document_; }
    ViewState& viewState() { return viewState_; }
    Dashboard& dashboard() const { return *dashboard_; }
    MessageBar& messages() const { return *messages_; }
    ProjectFiles& files() const { return *files_; }
    Opener& opener() const { return *opener_; }

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void layOut();
    void connectLessons();
    void showBarsThatApply();
    void takeKeys();
    void followOpening(const Project& project);
    void followPanels();
    void reveal(const QString& key);
    void escape();
    void switchSubset();
    void changeTextSize(int change);
    int largestText() const;
    void fitTextBesideEditor();
    void followPresenting();
    void followLabel();

    // In main_window_menus.cpp.
    QToolBar* makeToolBar();
    QMenu* makeFileMenu();
    void listRecentFiles(QMenu& menu, QAction* before);
    QMenu* makeExamplesMenu();
    QMenu* makePresentMenu();
    QMenu* makeViewMenu();
    QAction* command(const QString& name, const QString& text, const QList<QKeySequence>& keys,
                     const std::function<void()>& act);

    // In main_window_tasks.cpp.
    QMenu* makeTasksMenu();
    void setUp(const Task& task);

    Document document_;
    Playback playback_{document_};
    ViewState viewState_;
    SettingsPane* settings_;
    Dashboard* dashboard_;
    ThresholdBar* threshold_;
    MessageBar* messages_;
    std::unique_ptr<LessonPlayer> lesson_;
    LessonEditor* editor_;
    LessonMenu* lessons_;
    StatusLine* status_;
    ExportMenu* exports_;
    std::unique_ptr<ProjectFiles> files_;
    std::unique_ptr<Opener> opener_;
    QToolBar* toolBar_;
    WordingSwitch* wording_ = nullptr;

    std::optional<std::vector<PanelState>> panelsBeforeData_; ///< while the data is shown for want of a label
    bool mayClose_ = false;
};

} // namespace cutpoint
