#include "ui/export/page_form.h"

#include "ui/forms/controls.h"
#include "ui/style/number_entry.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>

#include <array>
#include <cmath>

namespace cutpoint {
namespace {

constexpr double centimetresPerInch = 2.54;
constexpr double logicalPixelsPerInch = 96;
constexpr double pointsPerInch = 72;

struct PresetSize {
    QSizeF centimetres;
    int dpi = 0;
    int points = 0;
    int crowdedPoints = 0; ///< with several figures on the page
};
/// In the order of PageForm::Preset, from Slide, which is 1920 × 1080 pixels.
constexpr std::array<PresetSize, 3> presetSizes{
    {{{40 * centimetresPerInch / 3, 19.05}, 144, 21, 12}, {{8.5, 7.5}, 600, 7, 6}, {{17, 12}, 300, 10, 6}}};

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

QCheckBox* makeTickBox(const Identity& identity) {
    auto* box = new QCheckBox(identity.label);
    identify(box, identity);
    return box;
}

} // namespace

PageForm::PageForm(QFormLayout& form) : QObject(&form) {
    addSizeRows(form);
    addLookRows(form);
    adopt(Preset::PageWidth);

    connect(preset_, &QComboBox::activated, this, [this](int preset) {
        sizeChosen_ = true;
        adopt(static_cast<Preset>(preset));
    });
    connect(unit_, &QComboBox::activated, this, &PageForm::showSize);
    for (QDoubleSpinBox* box : {width_, height_})
        connect(box, &QDoubleSpinBox::valueChanged, this, &PageForm::onSizeTyped);
    for (QSpinBox* box : {dpi_, textSize_})
        connect(box, &QSpinBox::valueChanged, this, &PageForm::onSizeTyped);
    connect(title_, &QLineEdit::textChanged, this, &PageForm::changed);
    connect(look_, &QComboBox::activated, this, &PageForm::changed);
    for (QCheckBox* box : {transparent_, titles_, footer_})
        connect(box, &QCheckBox::toggled, this, &PageForm::changed);
}

Page PageForm::page(bool ofOneFigure) const {
    const QString title = title_->text().trimmed();
    const auto textPixels = static_cast<int>(std::lround(textSize_->value() * logicalPixelsPerInch / pointsPerInch));
    return {.size = inches_ * logicalPixelsPerInch,
            .dpi = dpi_->value(),
            .theme = {static_cast<Theme::Look>(look_->currentIndex()), textPixels, transparent_->isChecked()},
            .title = title,
            .figureTitles = titles_->isChecked() && (!ofOneFigure || title.isEmpty())};
}

bool PageForm::wantsFooter() const {
    return footer_->isChecked();
}

void PageForm::setCrowded(bool crowded) {
    crowded_ = crowded;
    const Preset usual = crowded ? Preset::Slide : Preset::PageWidth;
    adopt(sizeChosen_ ? static_cast<Preset>(preset_->currentIndex()) : usual);
}

void PageForm::addSizeRows(QFormLayout& form) {
    preset_ = makeComboBox({"preset", tr("Preset"), tr("A size, resolution and text size that suit one use.")});
    preset_->addItems({tr("Custom"), tr("Slide (16:9)"), tr("Journal column"), tr("Page width")});
    width_ = makeLengthBox({"width", tr("Width"), tr("The width of the page.")});
    height_ = makeLengthBox({"height", tr("Height"), tr("The height of the page.")});
    unit_ = makeComboBox({"unit", tr("Unit"), tr("The unit of the width and height.")});
    unit_->addItems({tr("cm"), tr("inches"), tr("pixels")});
    dpi_ = makeWholeBox({"dpi", tr("Resolution"), tr("Pixels to the inch, in a PNG file or on the clipboard.")}, 48,
                        2400, tr(" dpi"));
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
    title_ = new QLineEdit;
    identify(title_, {"title", tr("Title"), tr("Stands at the top of the page.")});
    title_->setPlaceholderText(tr("Optional"));
    look_ = makeComboBox({"look", tr("Colours"), tr("Greyscale tells lines apart in black and white print.")});
    look_->addItems({tr("Light"), tr("Dark"), tr("Greyscale-safe")});
    transparent_ =
        makeTickBox({"transparent", tr("Transparent background"), tr("Lets the slide behind show through.")});
    titles_ = makeTickBox({"titles", tr("Figures' own titles"), tr("Journals often want a caption instead.")});
    titles_->setChecked(true);
    footer_ = makeTickBox({"footer", tr("Footer with the settings"), tr("Names the data, model, seed and threshold.")});

    form.addRow(title_->accessibleName(), title_);
    form.addRow(look_->accessibleName(), look_);
    for (QCheckBox* box : {transparent_, titles_, footer_})
        form.addRow(QString(), box);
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
