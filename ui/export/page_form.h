#pragma once

#include "ui/charts/render.h"

#include <QObject>

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QFormLayout;
class QLineEdit;
class QSpinBox;

namespace cutpoint {

/// The rows of the export dialog that decide a page's size and look.
class PageForm : public QObject {
    Q_OBJECT

public:
    explicit PageForm(QFormLayout& form);

    /// On a page of one figure, a typed title takes the place of the figure's own, as do the axes' titles.
    Page page(bool ofOneFigure) const;
    bool wantsFooter() const;
    /// The preset is one that fixes only the width.
    bool leavesHeightOpen() const;
    /// Suits the preset to one figure or to several, and to a slide, unless the user has chosen a size.
    void suit(bool crowded, bool forSlide);
    /// Keeps all but the titles for the next time.
    void remember() const;

Q_SIGNALS:
    void changed();

private:
    enum class Preset { Custom, Slide, Column, PageWidth, Square };
    enum class Unit { Centimetres, Inches, Pixels };

    void addSizeRows(QFormLayout& form);
    void addLookRows(QFormLayout& form);
    void addTickRows(QFormLayout& form);
    QList<QWidget*> rememberedControls() const;
    void restore();
    void adopt(Preset preset);
    double unitsPerInch() const;
    void showSize();
    void onSizeTyped();

    QComboBox* preset_ = nullptr;
    QDoubleSpinBox* width_ = nullptr;
    QDoubleSpinBox* height_ = nullptr;
    QComboBox* unit_ = nullptr;
    QSpinBox* dpi_ = nullptr;
    QSpinBox* textSize_ = nullptr;
    QLineEdit* title_ = nullptr;
    QLineEdit* xTitle_ = nullptr;
    QLineEdit* yTitle_ = nullptr;
    QComboBox* look_ = nullptr;
    QCheckBox* transparent_ = nullptr;
    QCheckBox* titles_ = nullptr;
    QCheckBox* footer_ = nullptr;
    QCheckBox* square_ = nullptr;
    QCheckBox* band_ = nullptr;
    QCheckBox* dot_ = nullptr;
    QCheckBox* caption_ = nullptr;
    QCheckBox* note_ = nullptr;

    QSizeF inches_; ///< unrounded, so that changing the unit loses nothing
    bool sizeChosen_ = false;
    bool crowded_ = false;
};

} // namespace cutpoint
