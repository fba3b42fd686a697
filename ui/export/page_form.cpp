#include "ui/export/page_form.h"

#include "ui/export/remembered_choices.h"
#include "ui/forms/controls.h"
#include "ui/style/number_entry.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QSettings>

#include <array>
#include <cmath>

namespace cutpoint {
namespace {

constexpr double centimetresPerInch = 2.54;
constexpr double pointsPerInch = 72;

struct PresetSize {
    QSizeF centimetres;
    int dpi = 0;
    int points = 0;
    int crowdedPoints = 0; ///< with several figures on the page
};
/// In the order of PageForm::Preset, from Slide, which is 1920 × 1080 pixels.
constexpr std::array<PresetSize, 4> presetSizes{{{{40 * centimetresPerInch / 3, 19.05}, 144, 21, 12},
                                                 {{8.5, 7.5}, 600, 7, 6},
                                                 {{17, 12}, 300, 10, 6},
                                                 {{12, 12}, 600, 10, 6}}};

QDoubleSpinBox* makeLengthBox(const Identity& identity) {
    auto* box = new DecimalSpinBox;
    identify(box, identity);
    return box;
}

QSpinBox* makeWholeBox(const Identity& identity, int least, int most, const QString& suffix) {
    auto* box = new IntegerSpinBox;
    identify(box, identity);
    box->setRange(least, most);
    box->setSuffix(suffix);
    return box;
}

QLineEdit* makeTitleBox(const Identity& identity, const QString& placeholder) {
    auto* box = new QLineEdit;
    identify(box, identity);
    box->setPlaceholderText(placeholder);
    return box;
}

} // namespace

PageForm::PageForm(QFormLayout& form) : QObject(&form) {
    addSizeRows(form);
    addLookRows(form);
    addTickRows(form);
    adopt(Preset::PageWidth);
    restore();

    connect(preset_, &QComboBox::activated, this, [this](int preset) {
        sizeChosen_ = true;
        if (static_cast<Preset>(preset) == Preset::Square)
            square_->setChecked(true);
        adopt(static_cast<Preset>(preset));
    });
    connect(unit_, &QComboBox::activated, this, &PageForm::showSize);
    for (QDoubleSpinBox* box : {width_, height_})
        connect(box, &QDoubleSpinBox::valueChanged, this, &PageForm::onSizeTyped);
    for (QSpinBox* box : {dpi_, textSize_})
        connect(box, &QSpinBox::valueChanged, this, &PageForm::onSizeTyped);
    for (QLineEdit* box : {title_, xTitle_, yTitle_})
        connect(box, &QLineEdit::textChanged, this, &PageForm::changed);
    connect(look_, &QComboBox::activated, this, &PageForm::changed);
    for (QCheckBox* box : {transparent_, titles_, footer_, square_, band_, dot_, caption_, note_})
        connect(box, &QCheckBox::toggled, this, &PageForm::changed);
}

Page PageForm::page(bool ofOneFigure) const {
    const QString title = title_->text().trimmed();
    const auto textPixels = static_cast<int>(std::lround(textSize_->value() * logicalDpi / pointsPerInch));
    return {.size = inches_ * logicalDpi,
            .dpi = dpi_->value(),
            .theme = {static_cast<Theme::Look>(look_->currentIndex()), textPixels, transparent_->isChecked()},
            .title = title,
            .figureTitles = titles_->isChecked() && (!ofOneFigure || title.isEmpty()),
            .squarePlots = square_->isChecked(),
            .edits = {.xTitle = ofOneFigure ? xTitle_->text().trimmed() : QString(),
                      .yTitle = ofOneFigure ? yTitle_->text().trimmed() : QString(),
                      .band = band_->isChecked(),
                      .dot = dot_->isChecked(),
                      .caption = caption_->isChecked(),
                      .note = note_->isChecked()}};
}

bool PageForm::wantsFooter() const {
    return footer_->isChecked();
}

bool PageForm::leavesHeightOpen() const {
    return static_cast<Preset>(preset_->currentIndex()) == Preset::PageWidth;
}

void PageForm::suit(bool crowded, bool forSlide) {
    crowded_ = crowded;
    const Preset usual = crowded || forSlide ? Preset::Slide : Preset::PageWidth;
    adopt(sizeChosen_ ? static_cast<Preset>(preset_->currentIndex()) : usual);
    for (QLineEdit* box : {xTitle_, yTitle_})
        box->setEnabled(!crowded);
}

QList<QWidget*> PageForm::rememberedControls() const {
    return {unit_, look_, transparent_, titles_, footer_, square_, band_, dot_, caption_, note_};
}

void PageForm::remember() const {
    rememberChoices("page", rememberedControls());
    if (!sizeChosen_)
        return;
    rememberChoices("page", {preset_, dpi_, textSize_});
    QSettings().setValue("page/inches", inches_);
}

void PageForm::restore() {
    restoreChoices("page", rememberedControls());
    if (const QSizeF inches = QSettings().value("page/inches").toSizeF(); !inches.isEmpty()) {
        sizeChosen_ = true;
        inches_ = inches;
        restoreChoices("page", {preset_, dpi_, textSize_});
    }
    showSize();
}

void PageForm::addSizeRows(QFormLayout& form) {
    preset_ = makeComboBox({"preset", tr("Preset"), tr("A size, resolution and text size that suit one use.")});
    preset_->addItems({tr("Custom"), tr("Slide (16:9)"), tr("Journal column"), tr("Page width"), tr("Square")});
    width_ = makeLengthBox({"width", tr("Width"), tr("The width of the page.")});
    height_ = makeLengthBox({"height", tr("Height"), tr("The height of the page.")});
    unit_ = makeComboBox({"unit", tr("Unit"), tr("The unit of the width and height.")});
    unit_->addItems({tr("cm"), tr("inches"), tr("pixels")});
    dpi_ = makeWholeBox(
        {"dpi", tr("Resolution"), tr("Pixels to the inch, in a PNG, TIFF or GIF file, or on the clipboard.")}, 48, 2400,
        tr(" dpi"));
    textSize_ = makeWholeBox({"text", tr("Text size"), tr("Lines and marks grow with the text.")}, 6, 48, tr(" pt"));

    auto* size = new QHBoxLayout;
    for (QWidget* control : std::array<QWidget*, 3>{width_, height_, unit_}) {
        control->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        size->addWidget(control, 1);
    }
    size->insertWidget(1, new QLabel("×"));
    form.addRow(preset_->accessibleName(), preset_);
    form.addRow(tr("Size"), size);
    form.addRow(dpi_->accessibleName(), dpi_);
    form.addRow(textSize_->accessibleName(), textSize_);
}

void PageForm::addLookRows(QFormLayout& form) {
    title_ = makeTitleBox({"title", tr("Title"), tr("Stands at the top of the page.")}, tr("Optional"));
    xTitle_ =
        makeTitleBox({"xTitle", tr("X axis"), tr("The title of the axis along the bottom.")}, tr("Its own title"));
    yTitle_ = makeTitleBox({"yTitle", tr("Y axis"), tr("The title of the axis up the side.")}, tr("Its own title"));
    look_ = makeComboBox({"look", tr("Colours"), tr("Greyscale tells lines apart in black and white print.")});
    look_->addItems({tr("Light"), tr("Dark"), tr("Greyscale-safe")});
    for (QWidget* control : std::array<QWidget*, 4>{title_, xTitle_, yTitle_, look_})
        form.addRow(control->accessibleName(), control);
}

void PageForm::addTickRows(QFormLayout& form) {
    auto* grid = new QGridLayout;
    const auto tick = [grid](const Identity& identity, bool ticked) {
        QCheckBox* box = makeTickBox(identity, ticked);
        grid->addWidget(box, grid->count() / 2, grid->count() % 2);
        return box;
    };
    titles_ = tick({"titles", tr("Figures' own titles"), tr("Journals often want a caption instead.")}, true);
    square_ =
        tick({"square", tr("Square plots"), tr("Makes the axes equally long, as is usual for a ROC curve.")}, false);
    band_ = tick({"band", tr("Band"), tr("The shaded interval round a curve.")}, true);
    dot_ = tick({"dot", tr("Threshold's dot"), tr("The dots and lines that mark the threshold.")}, true);
    caption_ = tick({"caption", tr("Caption"), tr("The numbers at the threshold, under the plot.")}, true);
    note_ = tick({"note", tr("Note"), tr("The fixed line under the plot, such as the AUC.")}, true);
    footer_ = tick({"footer", tr("Footer with the settings"), tr("Names the data, model, seed and threshold.")}, false);
    transparent_ =
        tick({"transparent", tr("Transparent"), tr("Lets the slide behind show through, except in a GIF.")}, false);
    form.addRow(grid);
}

void PageForm::adopt(Preset preset) {
    preset_->setCurrentIndex(static_cast<int>(preset));
    if (preset == Preset::Custom)
        return;
    const PresetSize& size = presetSizes[static_cast<std::size_t>(preset) - 1];
    const QSignalBlocker quietDpi(dpi_);
    const QSignalBlocker quietText(textSize_);
    inches_ = size.centimetres / centimetresPerInch;
    dpi_->setValue(size.dpi);
    textSize_->setValue(crowded_ ? size.crowdedPoints : size.points);
    showSize();
    Q_EMIT changed();
}

double PageForm::unitsPerInch() const {
    const auto unit = static_cast<Unit>(unit_->currentIndex());
    return unit == Unit::Pixels ? dpi_->value() : unit == Unit::Inches ? 1 : centimetresPerInch;
}

void PageForm::showSize() {
    const bool inPixels = static_cast<Unit>(unit_->currentIndex()) == Unit::Pixels;
    for (const auto& [box, inches] : {std::pair(width_, inches_.width()), std::pair(height_, inches_.height())}) {
        const QSignalBlocker quiet(box);
        box->setDecimals(inPixels ? 0 : 2);
        box->setSingleStep(inPixels ? 100 : 0.5);
        box->setRange(unitsPerInch(), 60 * unitsPerInch());
        box->setValue(inches * unitsPerInch());
    }
}

void PageForm::onSizeTyped() {
    sizeChosen_ = true;
    preset_->setCurrentIndex(static_cast<int>(Preset::Custom));
    // What stands in the boxes holds: a new resolution keeps centimetres, or else keeps pixels.
    inches_ = (QSizeF(width_->value(), height_->value()) / unitsPerInch()).expandedTo({1, 1}).boundedTo({60, 60});
    showSize();
    Q_EMIT changed();
}

} // namespace cutpoint
