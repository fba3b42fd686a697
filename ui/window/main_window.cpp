#include "ui/window/main_window.h"

#include "core/experiment/keys.h"
#include "core/figures/explore/kinds.h"
#include "ui/export/export_menu.h"
#include "ui/forms/settings_pane.h"
#include "ui/import/import_dialog.h"
#include "ui/lessons/lesson_bar.h"
#include "ui/lessons/lesson_editor.h"
#include "ui/lessons/lesson_menu.h"
#include "ui/lessons/lesson_player.h"
#include "ui/lessons/present_bar.h"
#include "ui/panels/dashboard.h"
#include "ui/panels/renamed_columns.h"
#include "ui/style/widgets.h"
#include "ui/window/banner_stack.h"
#include "ui/window/key_router.h"
#include "ui/window/opener.h"
#include "ui/window/preferences.h"
#include "ui/window/project_files.h"
#include "ui/window/status_line.h"
#include "ui/window/threshold_bar.h"
#include "ui/window/threshold_slider.h"
#include "ui/window/wording_switch.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QMimeData>
#include <QScopedValueRollback>
#include <QToolBar>

namespace cutpoint {
namespace {

QString droppedFile(const QDropEvent& event) {
    return event.mimeData()->urls().value(0).toLocalFile();
}

} // namespace

MainWindow::MainWindow() {
    setScreenTheme(preferredTheme());
    settings_ = new SettingsPane(document_);
    dashboard_ = new Dashboard(document_, viewState_);
    threshold_ = new ThresholdBar(document_, viewState_);
    messages_ = new MessageBar(document_, viewState_);
    lesson_ = std::make_unique<LessonPlayer>(document_, *dashboard_, viewState_);
    editor_ = new LessonEditor(*lesson_, document_, *dashboard_, viewState_);
    lessons_ = new LessonMenu(*lesson_, *editor_, this);
    status_ = new StatusLine(document_, viewState_);
    exports_ = new ExportMenu(document_, [this] { return dashboard_->states(); }, this);
    exports_->setDismissedSource([this] { return messages_->dismissed(); });
    files_ = std::make_unique<ProjectFiles>(document_, *dashboard_, *messages_, *this);
    opener_ = std::make_unique<Opener>(document_, *files_, *lesson_, *messages_, *this);
    addToolBar(toolBar_ = makeToolBar());
    layOut();
    new KeyRouter(*this);
    followRenamedColumns(document_, *dashboard_);
    wording_ = new WordingSwitch(*this, document_);
    dashboard_->setStates(usualPanels());

    connect(&document_, &Document::fieldRequested, this, &MainWindow::reveal);
    connect(&document_, &Document::opened, this, &MainWindow::followOpening);
    connect(&document_, &Document::experimentChanged, this, &MainWindow::followPanels); // undo may bring other panels
    connect(&document_, &Document::statusChanged, this, &MainWindow::followLabel);
    connect(dashboard_, &Dashboard::statesChanged, this, &MainWindow::followPanels);
    connect(dashboard_, &Dashboard::saveRequested, this,
            [this](int index) { exports_->exportFigures(dashboard_->states().at(index)); });
    connect(exports_, &ExportMenu::succeeded, this,
            [this](const QString& text) { messages_->announce({.text = text}); });
    connect(exports_, &ExportMenu::failed, this,
            [this](const QString& text) { messages_->announce({Message::Kind::Problem, text}); });
    connect(&viewState_, &ViewState::presentingChanged, this, &MainWindow::followPresenting);
    connectLessons();
}

void MainWindow::connectLessons() {
    const auto complain = [this](const QString& text) { messages_->announce({Message::Kind::Problem, text}); };
    connect(lesson_.get(), &LessonPlayer::stepWanted, files_.get(), &ProjectFiles::beforeVisiting);
    connect(lesson_.get(), &LessonPlayer::sceneWanted, this, [this](const Project& scene, const QString& title) {
        files_->visit(scene, title);
        followPanels();
    });
    connect(lesson_.get(), &LessonPlayer::changed, this, &MainWindow::showBarsThatApply);
    connect(lesson_.get(), &LessonPlayer::failed, this, complain);
    connect(editor_, &LessonEditor::lessonWanted, files_.get(), &ProjectFiles::openLesson);
    connect(editor_, &LessonEditor::stepWanted, files_.get(), &ProjectFiles::beforeVisiting);
    connect(editor_, &LessonEditor::shownOrHidden, this, &MainWindow::fitTextBesideEditor);
    connect(editor_, &LessonEditor::failed, this, complain);
    connect(lessons_, &LessonMenu::lessonWanted, files_.get(), &ProjectFiles::openLesson);
    connect(lessons_, &LessonMenu::fileWanted, opener_.get(), &Opener::chooseFile);
    connect(lessons_, &LessonMenu::exportWanted, exports_, &ExportMenu::start);
    connect(lessons_, &LessonMenu::failed, this, complain);
}

// The parts follow the document, so they must go before it does.
MainWindow::~MainWindow() {
    opener_.reset();
    files_.reset();
    lesson_->disconnect();
    document_.disconnect(lesson_.get());
    while (QWidget* part = findChild<QWidget*>({}, Qt::FindDirectChildrenOnly))
        delete part;
}

void MainWindow::layOut() {
    auto* results = new QVBoxLayout;
    auto* lessonBar = new LessonBar(*lesson_, document_, viewState_);
    connect(lessonBar, &LessonBar::workWanted, lessons_, &LessonMenu::showWork);
    results->addWidget(lessonBar);
    results->addWidget(new BannerStack(messages_, dashboard_, document_), 1);
    auto* middle = new QHBoxLayout;
    middle->addWidget(settings_);
    middle->addLayout(results, 1);
    middle->addWidget(editor_);
    setCentralWidget(new QWidget);
    auto* whole = new QVBoxLayout(centralWidget());
    whole->setContentsMargins(6, 6, 6, 4);
    whole->setSpacing(6);
    whole->addLayout(middle, 1);
    whole->addWidget(threshold_);
    whole->addWidget(status_);
    whole->addWidget(new PresentBar(*lesson_, playback_, document_, viewState_));

    setWindowIcon(QIcon(":/icons/cutpoint.svg"));
    setContextMenuPolicy(Qt::NoContextMenu);
    setAcceptDrops(true);
    setMinimumSize(900, 600);
    if (!restoreGeometry(preferredGeometry()))
        resize(roomOnScreen(*this).boundedTo({1600, 960}));
    threshold_->slider().setFocus();
}

void MainWindow::start(const QString& path) {
    if (path.isEmpty())
        opener_->openExample(Example::Housing);
    else
        opener_->open(path);
    connect(&document_, &Document::opened, files_.get(), &ProjectFiles::offerRecovery, Qt::SingleShotConnection);
}

/// An empty canvas needs room to paint in. Its panels, like a lesson's, would not suit the next table.
void MainWindow::followOpening(const Project& project) {
    const std::vector<PanelState> forPainting{{"boundary"}, {"confusion"}};
    const bool canvas = project.experiment.recipe.data.example == Example::Canvas;
    const bool borrowed = lesson_->isOpen() || dashboard_->states() == forPainting;
    lesson_->leave();
    if (project.panels.empty() && (canvas || borrowed))
        dashboard_->setStates(canvas ? forPainting : usualPanels());
    followPanels();
}

/// Both bars describe the model. In a lesson the status line could also give an answer away, by saying how training
/// ended.
void MainWindow::showBarsThatApply() {
    const bool ofModel = !showsNoModel(dashboard_->states());
    const bool hadKeys = threshold_->isAncestorOf(focusWidget()) || focusWidget() == centralWidget();
    const bool slider = ofModel && (!lesson_->isOpen() || lesson_->step().slider);
    const bool changes = threshold_->isHidden() == slider;
    threshold_->setVisible(slider);
    status_->setVisible(ofModel && !lesson_->withholdsNumbers());
    if (hadKeys && changes)
        takeKeys();
}

/// Plain keys reach the window from either, since neither has a use for most of them.
void MainWindow::takeKeys() {
    (threshold_->isHidden() ? centralWidget() : &threshold_->slider())->setFocus();
}

void MainWindow::followPanels() {
    threshold_->setCostsWanted(std::ranges::count(dashboard_->states(), "cost", &PanelState::figure) > 0);
    showBarsThatApply();
}

void MainWindow::reveal(const QString& key) {
    viewState_.setPresenting(false);
    if (key == keys::dataFile) {
        opener_->chooseFile();
    } else if (key.startsWith("threshold.")) {
        if (auto* editor = threshold_->findChild<QWidget*>(key))
            editor->setFocus();
    } else if (ImportDialog::handles(key)) {
        opener_->previewImport(key);
    } else {
        settings_->reveal(key);
    }
}

void MainWindow::followPresenting() {
    const bool presenting = viewState_.presenting();
    for (QWidget* control : std::initializer_list<QWidget*>{settings_, toolBar_})
        control->setVisible(!presenting);
    changeTextSize(0);
    setWindowState(windowState().setFlag(Qt::WindowFullScreen, presenting));
    QFont statusFont;
    if (presenting)
        statusFont.setPixelSize(presentingTextSize * 3 / 4);
    status_->setFont(statusFont);
    takeKeys();
}

/// A table that cannot be trained on yet shows itself, so that the user can see what to choose.
void MainWindow::followLabel() {
    const View& view = document_.view();
    const bool painted = view.recipe.data.example == Example::Canvas || !view.recipe.data.edits.empty();
    const bool stuck = view.table && !view.run && document_.problem() && !painted;
    if (stuck && !panelsBeforeData_) {
        panelsBeforeData_ = dashboard_->states();
        dashboard_->setStates(dataPanels());
    } else if (panelsBeforeData_ && (view.run || painted)) {
        if (dashboard_->states() == dataPanels())
            dashboard_->setStates(*panelsBeforeData_);
        panelsBeforeData_.reset();
    }
}

void MainWindow::changeTextSize(int change) {
    Theme theme = preferredTheme();
    if (viewState_.presenting()) {
        theme.textSize = std::clamp(screenTheme().textSize + 2 * change, presentingTextSize, 2 * presentingTextSize);
    } else {
        theme.textSize = std::clamp(theme.textSize + change, 10, 20);
        rememberTheme(theme);
        theme.textSize = std::min(theme.textSize, largestText());
    }
    setScreenTheme(theme);
}

/// Beside the lesson editor, the settings and the panels need a window so many heights of text wide.
int MainWindow::largestText() const {
    constexpr int leastEms = 85;
    return editor_->isHidden() ? std::numeric_limits<int>::max() : std::max(Theme().textSize, width() / leastEms);
}

void MainWindow::fitTextBesideEditor() {
    if (!viewState_.presenting() && screenTheme().textSize != std::min(preferredTheme().textSize, largestText()))
        changeTextSize(0);
}

void MainWindow::resizeEvent(QResizeEvent*) {
    if (!editor_->isHidden())
        fitTextBesideEditor();
}

void MainWindow::switchSubset() {
    document_.showSubset(document_.view().subset == Subset::Test ? Subset::Train : Subset::Test);
}

/// Each press does the first of these that applies.
void MainWindow::escape() {
    if (document_.activity() != Document::Activity::Idle)
        document_.stop();
    else if (document_.cursor().selection)
        document_.apply(Selection());
    else if (dashboard_->enlarged())
        dashboard_->showAll();
    else
        viewState_.setPresenting(false);
    takeKeys();
}

// Plain keys are not shortcuts: they arrive here only if the widget in focus has no use for them.
void MainWindow::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if (event->modifiers() & (Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier))
        event->ignore();
    else if ((key == Qt::Key_Left || key == Qt::Key_Right) && threshold_->isVisible())
        threshold_->slider().nudge(key == Qt::Key_Left ? -1 : 1, event->modifiers() & Qt::ShiftModifier);
    else if (key >= Qt::Key_1 && key <= Qt::Key_6)
        dashboard_->enlarge(key - Qt::Key_1);
    else if (key == Qt::Key_0)
        dashboard_->showAll();
    else if (key == Qt::Key_Escape)
        escape();
    else if (key == Qt::Key_Space)
        playback_.togglePlaying();
    else if (key == Qt::Key_Comma)
        playback_.stepBack();
    else if (key == Qt::Key_Period)
        playback_.stepForward();
    else if (key == Qt::Key_P)
        document_.pin();
    else if (key == Qt::Key_V)
        switchSubset();
    else if (key == Qt::Key_H)
        viewState_.setResultsHidden(!viewState_.resultsHidden());
    else
        QMainWindow::keyPressEvent(event);
}

void MainWindow::keyReleaseEvent(QKeyEvent* event) {
    if (!event->isAutoRepeat())
        document_.endGesture();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!droppedFile(*event).isEmpty())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    event->acceptProposedAction();
    opener_->open(droppedFile(*event));
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (exports_->isBusy()) {
        event->ignore();
        messages_->announce({.text = tr("Cutpoint will close when the export has finished.")});
        exports_->afterExports([this] { close(); });
    } else if (!editor_->save()) {
        event->ignore();
        editor_->afterSaving([this] { close(); });
    } else if (!mayClose_ && !files_->isSaved()) {
        event->ignore();
        files_->afterSaving([this] {
            const QScopedValueRollback agreed(mayClose_, true);
            close();
        });
    } else {
        viewState_.setPresenting(false);
        rememberGeometry(saveGeometry());
    }
}

} // namespace cutpoint
