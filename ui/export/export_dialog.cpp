#include "ui/export/export_dialog.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/figures/catalogue.h"
#include "core/output/csv.h"
#include "ui/export/page_form.h"
#include "ui/export/page_preview.h"
#include "ui/forms/controls.h"
#include "ui/forms/file_choice.h"
#include "ui/style/number_entry.h"

#include <QClipboard>
#include <QComboBox>
#include <QDir>
#include <QFormLayout>
#include <QGuiApplication>
#include <QPushButton>
#include <QStandardItemModel>

namespace cutpoint {
namespace {

QString unusedFolder(const QDir& parent, const QString& name) {
    QString free = name;
    for (int number = 2; parent.exists(free); ++number)
        free = name + '-' + QString::number(number);
    return parent.filePath(free);
}

QString titleOf(const PanelState& panel) {
    const FigureKind* kind = findFigureKind(panel.figure);
    return kind ? kind->title : panel.figure;
}

} // namespace

ExportDialog::ExportDialog(QWidget* window)
    : QDialog(window), form_(new QFormLayout), outcome_(makeNote("outcome")), preview_(new PagePreview) {
    setWindowTitle(tr("Export figures"));
    auto* settings = new QWidget(this);
    settings->setLayout(form_);
    form_->setContentsMargins({});
    form_->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    addSubjectRows();
    page_ = new PageForm(*form_);
    connect(page_, &PageForm::changed, this, &ExportDialog::showChoices);

    const int em = screenTheme().textSize;
    auto* grid = new QGridLayout(this);
    grid->setSpacing(em);
    grid->addWidget(settings, 0, 0);
    grid->addWidget(preview_, 0, 1);
    grid->addLayout(makeButtons(), 1, 0, 1, 2);
    grid->setColumnMinimumWidth(0, 28 * em);
    grid->setColumnStretch(1, 1);
    resize(84 * em, 44 * em);
}

void ExportDialog::offer(const Plate& dashboard, const std::optional<PanelState>& panel, std::optional<Motion> motion) {
    dashboard_ = dashboard;
    subjects_ = {{dashboard.panels}, {dashboard.panels, true}, {everyPanel(dashboard.view), true}};
    subject_->clear();
    subject_->addItems(
        {tr("The dashboard, on one page"), tr("Its panels, a file each"), tr("Every figure, a file each")});
    std::vector<PanelState> singles = dashboard.panels;
    if (panel && std::ranges::count(singles, *panel) == 0)
        singles.push_back(*panel);
    for (const PanelState& single : singles) {
        subjects_.push_back({{single}});
        subject_->addItem(titleOf(single));
        if (single == panel)
            subject_->setCurrentIndex(subject_->count() - 1);
    }

    const RunPtr& run = dashboard.view.run;
    auto* motions = static_cast<QStandardItemModel*>(motion_->model());
    motions->item(1)->setEnabled(run && !run->history.empty());
    motions->item(2)->setEnabled(run != nullptr);
    motion_->setCurrentIndex(motion ? 1 + static_cast<int>(*motion) : 0);
    buildFigures();
    open();
}

void ExportDialog::done(int result) {
    QDialog::done(result);
    // Or the dialog would keep a table in memory long after it was closed.
    builder_.cancel();
    dashboard_ = {};
    built_.clear();
    preview_->showPlate({});
}

void ExportDialog::addSubjectRows() {
    subject_ = makeComboBox({"subject", tr("Export"), tr("One panel, all on one page, or a file for each.")});
    subject_->setMaxVisibleItems(12);
    motion_ = makeComboBox({"motion", tr("As"), tr("Numbered frames, shown in turn, animate a slide.")});
    motion_->addItems({tr("One picture"), tr("Frames of training"), tr("Frames of a threshold sweep")});
    frames_ = new IntegerSpinBox;
    identify(frames_, {"frames", tr("Frames"), tr("How many pictures; training gives at most one for each epoch.")});
    frames_->setRange(2, 999);
    frames_->setValue(21);
    format_ = makeComboBox({"format", tr("Format"), tr("SVG and PDF keep text and lines sharp at any size.")});
    format_->addItems({"PNG", "SVG", "PDF"});
    for (QWidget* control : std::array<QWidget*, 4>{subject_, motion_, frames_, format_})
        form_->addRow(control->accessibleName(), control);

    connect(subject_, &QComboBox::activated, this, &ExportDialog::buildFigures);
    connect(motion_, &QComboBox::activated, this, &ExportDialog::showChoices);
    connect(format_, &QComboBox::activated, this, &ExportDialog::showChoices);
}

QLayout* ExportDialog::makeButtons() {
    copy_ = makeButton({"copy", tr("Copy"), tr("Puts the picture on the clipboard.")}, [this] { copy(); });
    QPushButton* saveButton = makeButton({"save", tr("Save…")}, [this] { save(); });
    auto* line = new QHBoxLayout;
    line->setSpacing(6);
    line->addWidget(makeButton({"numbers", tr("Numbers as CSV…"), tr("Saves the numbers behind each figure.")},
                               [this] { saveNumbers(); }));
    outcome_->setAlignment(Qt::AlignCenter);
    line->addWidget(outcome_, 1);
    line->addWidget(makeButton({"cancel", tr("Cancel")}, [this] { reject(); }));
    line->addWidget(copy_);
    line->addWidget(saveButton);
    return line;
}

const ExportDialog::Subject& ExportDialog::subject() const {
    return subjects_.at(subject_->currentIndex());
}

std::optional<Motion> ExportDialog::motion() const {
    if (subject().fileEach || motion_->currentIndex() == 0)
        return std::nullopt;
    return static_cast<Motion>(motion_->currentIndex() - 1);
}

FileFormat ExportDialog::format() const {
    return motion() ? FileFormat::Png : static_cast<FileFormat>(format_->currentIndex());
}

Plate ExportDialog::plate() const {
    Plate plate = dashboard_;
    plate.panels = subject().panels;
    plate.page = page_->page(!subject().fileEach && plate.panels.size() == 1);
    plate.footer = page_->wantsFooter();
    if (!subject().fileEach)
        plate.built = built_;
    return plate;
}

void ExportDialog::buildFigures() {
    built_.clear();
    Plate shown = plate();
    if (subject().fileEach && !shown.panels.empty())
        shown.panels.resize(1);
    builder_.start([shown](const Job& job) { return shown.figures(job); },
                   [this](const std::vector<FigurePtr>& figures) {
                       built_ = figures;
                       showChoices();
                   },
                   [this](const InputError& error) { outcome_->setText(error.message()); });
    page_->setCrowded(shown.panels.size() > 1);
    showChoices();
}

void ExportDialog::showChoices() {
    if (!dashboard_.view.table)
        return;
    form_->setRowVisible(motion_, !subject().fileEach);
    form_->setRowVisible(frames_, motion().has_value());
    form_->setRowVisible(format_, !motion());
    copy_->setEnabled(writesOnePicture());
    Plate shown = plate();
    shown.built = built_;
    preview_->showPlate(shown);

    const QSize pixels = (shown.page.size * shown.page.dpi / 96).toSize();
    const QString each = format() == FileFormat::Png ? tr("%1 × %2 pixels").arg(pixels.width()).arg(pixels.height())
                                                     : tr("Text and lines stay sharp at any size");
    outcome_->setText(writesOnePicture() ? each : tr("%1 · saved in a new folder").arg(each));
}

void ExportDialog::save() {
    const Plate chosen = plate();
    if (const std::optional<Motion> moving = motion()) {
        saveInFolder("frames", [chosen, moving, count = frames_->value()](const QString& folder, const Job& job) {
            return writeFrames(chosen, *moving, count, folder, job);
        });
    } else if (subject().fileEach) {
        saveInFolder("figures", [chosen, as = format()](const QString& folder, const Job& job) {
            return writeFigures(chosen, folder, as, job);
        });
    } else {
        const QString name = chosen.panels.size() == 1 ? chosen.panels.front().figure : "dashboard";
        askForFileToSave(this, tr("Save the figure"), name + '.' + suffixOf(format()),
                         [this, chosen](const QString& path) {
                             request([chosen, path, usual = format()](const Job& job) {
                                 // A suffix that the user typed says more than the box does.
                                 writePlate(chosen, path, formatOfPath(path).value_or(usual), job);
                                 return saved(path);
                             });
                         });
    }
}

void ExportDialog::saveNumbers() {
    const Plate chosen = plate();
    if (chosen.panels.size() != 1) {
        saveInFolder("numbers",
                     [chosen](const QString& folder, const Job& job) { return writeNumbers(chosen, folder, job); });
        return;
    }
    askForFileToSave(this, tr("Save the numbers"), chosen.panels.front().figure + ".csv",
                     [this, chosen](const QString& path) {
                         request([chosen, path](const Job& job) {
                             const FigurePtr figure = chosen.figures(job).front();
                             if (!figure->message.isEmpty())
                                 throw InputError(figure->message);
                             writeFile(path, toCsv(numbersOf(*figure, chosen.cursor)));
                             return saved(path);
                         });
                     });
}

void ExportDialog::copy() {
    request([chosen = plate()](const Job& job) {
        const QImage image = renderImage(chosen.figures(job), chosen.cursor, chosen.finishedPage(), job);
        return Exported{tr("The picture is on the clipboard."),
                        [image] { QGuiApplication::clipboard()->setImage(image); }};
    });
}

void ExportDialog::saveInFolder(const QString& name,
                                const std::function<QStringList(const QString&, const Job&)>& write) {
    askForFolder(this, tr("Choose where to make the folder %1").arg(quoted(name)),
                 [this, name, write](const QString& parent) {
                     request([folder = unusedFolder(parent, name), write](const Job& job) {
                         const qsizetype count = write(folder, job).size();
                         return Exported{(count == 1 ? tr("Saved %1 file in %2.") : tr("Saved %1 files in %2."))
                                             .arg(formatCount(count), QDir::toNativeSeparators(folder))};
                     });
                 });
}

void ExportDialog::request(const ExportWork& work) {
    accept();
    Q_EMIT requested(tr("Exporting figures…"), work);
}

} // namespace cutpoint
