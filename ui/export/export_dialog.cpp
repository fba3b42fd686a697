#include "ui/export/export_dialog.h"

#include "core/base/text.h"
#include "core/figures/catalogue.h"
#include "ui/export/page_form.h"
#include "ui/export/page_preview.h"
#include "ui/export/remembered_choices.h"
#include "ui/forms/controls.h"
#include "ui/forms/file_choice.h"
#include "ui/panels/table_clipboard.h"
#include "ui/style/number_entry.h"
#include "ui/style/widgets.h"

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

ExportDialog::ExportDialog(Plate dashboard, const std::optional<PanelState>& panel, std::optional<Motion> motion,
                           QWidget* window)
    : QDialog(window), form_(new QFormLayout), outcome_(makeNote("outcome")), preview_(new PagePreview),
      dashboard_(std::move(dashboard)) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Export figures and tables"));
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
    resizeForText(*this, {1008, 528});
    offerSubjects(panel, motion);
}

void ExportDialog::offerSubjects(const std::optional<PanelState>& panel, std::optional<Motion> motion) {
    const Plate& dashboard = dashboard_;
    subjects_ = {{dashboard.panels}, {dashboard.panels, true}, {everyPanel(dashboard.view), true}};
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
}

void ExportDialog::addSubjectRows() {
    subject_ = makeComboBox({"subject", tr("Export"), tr("One panel, all on one page, or a file for each.")});
    subject_->setMaxVisibleItems(12);
    motion_ = makeComboBox(
        {"motion", tr("As"), tr("An animation shows the figure as training goes on, or as the threshold moves.")});
    motion_->addItems({tr("One picture"), tr("Animation of training"), tr("Animation of a threshold sweep")});
    frames_ = new IntegerSpinBox;
    identify(frames_, {"frames", tr("Frames"), tr("How many pictures; training gives at most one for each epoch.")});
    frames_->setRange(2, Animation::mostFrames);
    frames_->setValue(Animation().frames);
    format_ = makeComboBox({"format", tr("Format"), tr("SVG and PDF keep text and lines sharp at any size.")});
    format_->addItems({"PNG", "SVG", "PDF", "TIFF"});
    animationFormat_ =
        makeComboBox({"animationFormat", tr("Format"), tr("A GIF plays by itself on a slide or a web page.")});
    animationFormat_->addItems({tr("One animated GIF"), tr("Numbered PNG files")});
    for (QWidget* control : std::array<QWidget*, 5>{subject_, motion_, frames_, format_, animationFormat_})
        form_->addRow(control->accessibleName(), control);
    restoreChoices("export", {frames_, format_, animationFormat_});

    connect(subject_, &QComboBox::activated, this, &ExportDialog::buildFigures);
    connect(motion_, &QComboBox::activated, this, &ExportDialog::buildFigures);
    for (QComboBox* box : {format_, animationFormat_})
        connect(box, &QComboBox::activated, this, &ExportDialog::showChoices);
}

QLayout* ExportDialog::makeButtons() {
    copy_ = makeButton({"copy", tr("Copy"), tr("Puts the picture on the clipboard.")}, [this] { copy(); });
    copyTable_ = makeButton({"copyTable", tr("Copy as a table"), tr("For a word processor or a spreadsheet.")},
                            [this] { copyTable(); });
    QPushButton* saveButton = makeButton({"save", tr("Save…")}, [this] { save(); });
    auto* line = new QHBoxLayout;
    line->setSpacing(6);
    line->addWidget(makeButton({"numbers", tr("Numbers as CSV…"), tr("Saves the numbers behind each figure.")},
                               [this] { saveNumbers(TableFormat::Csv); }));
    line->addWidget(makeButton({"workbook", tr("Numbers for Excel…"),
                                tr("Saves the numbers as one workbook, with a worksheet for each figure.")},
                               [this] { saveNumbers(TableFormat::Xlsx); }));
    line->addWidget(copyTable_);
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

bool ExportDialog::writesGif() const {
    return motion() && animationFormat_->currentIndex() == 0;
}

bool ExportDialog::showsOneTable() const {
    return !subject().fileEach && built_.size() == 1 && isTable(*built_.front(), dashboard_.cursor);
}

Plate ExportDialog::plate() const {
    Plate plate = dashboard_;
    plate.panels = subject().panels;
    plate.page = page_->page(!subject().fileEach && plate.panels.size() == 1);
    plate.footer = page_->wantsFooter();
    plate.fitsRows = page_->leavesHeightOpen() && !motion();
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
    page_->suit(shown.panels.size() > 1, motion().has_value());
    showChoices();
}

void ExportDialog::showChoices() {
    form_->setRowVisible(motion_, !subject().fileEach);
    form_->setRowVisible(frames_, motion().has_value());
    form_->setRowVisible(format_, !motion());
    form_->setRowVisible(animationFormat_, motion().has_value());
    copy_->setEnabled(writesOnePicture());
    copyTable_->setVisible(showsOneTable());
    Plate shown = plate();
    shown.built = built_;
    preview_->showPlate(shown);

    const QSize pixels = (shown.pageFor(built_).size * shown.page.dpi / logicalDpi).toSize();
    const QString each = format() == FileFormat::Png || format() == FileFormat::Tiff
                             ? tr("%1 × %2 pixels").arg(pixels.width()).arg(pixels.height())
                             : tr("Text and lines stay sharp at any size");
    outcome_->setText(writesOnePicture() || writesGif() ? each : tr("%1 · saved in a new folder").arg(each));
}

void ExportDialog::save() {
    if (const std::optional<Motion> moving = motion())
        saveAnimation({*moving, frames_->value()});
    else if (subject().fileEach)
        saveInFolder("figures", [chosen = plate(), as = format()](const QString& folder, const Job& job) {
            return writeFigures(chosen, folder, as, job);
        });
    else
        saveFile(suffixOf(format()), [chosen = plate(), usual = format()](const QString& path, const Job& job) {
            // A suffix that the user typed says more than the box does.
            writePlate(chosen, path, formatOfPath(path).value_or(usual), job);
        });
}

void ExportDialog::saveAnimation(const Animation& animation) {
    const Plate chosen = plate();
    if (writesGif())
        saveFile("gif", [=](const QString& path, const Job& job) { writeGif(chosen, animation, path, job); });
    else
        saveInFolder("frames", [=](const QString& folder, const Job& job) {
            return writeFrames(chosen, animation, folder, job);
        });
}

void ExportDialog::saveNumbers(TableFormat format) {
    const Plate chosen = plate();
    const bool one = chosen.panels.size() == 1;
    if (one || format == TableFormat::Xlsx)
        saveFile(suffixOf(format), [=](const QString& path, const Job& job) {
            writeTables(chosen, path, one ? tableFormatOfPath(path).value_or(format) : format, job);
        });
    else
        saveInFolder("numbers",
                     [=](const QString& folder, const Job& job) { return writeNumbers(chosen, folder, format, job); });
}

void ExportDialog::copy() {
    request([chosen = plate()](const Job& job) {
        const QImage image = chosen.image(job);
        return Exported{tr("The picture is on the clipboard."),
                        [image] { QGuiApplication::clipboard()->setImage(image); }};
    });
}

void ExportDialog::copyTable() {
    request([figure = built_.front(), cursor = dashboard_.cursor](const Job&) {
        return Exported{tr("The table is on the clipboard."),
                        [table = TableClipping(shownTable(*figure, cursor))] { table.putOnClipboard(); }};
    });
}

void ExportDialog::saveFile(const QString& suffix, const std::function<void(const QString&, const Job&)>& write) {
    const std::vector<PanelState>& panels = subject().panels;
    const QString name = panels.size() == 1 ? panels.front().figure : "dashboard";
    askForFileToSave(this, tr("Export"), name + '.' + suffix, [this, write](const QString& path) {
        request([write, path](const Job& job) {
            write(path, job);
            return saved(path);
        });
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
    rememberChoices("export", {frames_, format_, animationFormat_});
    page_->remember();
    accept();
    Q_EMIT requested(tr("Exporting…"), work);
}

} // namespace cutpoint
