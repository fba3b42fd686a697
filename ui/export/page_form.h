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

    /// On a page of one figure, a typed title takes the place of the figure's own.
    Page page(bool ofOneFigure) const;
    bool wantsFooter() const;
    /// Suits the preset to one figure or to several, unless the user has typed a size.
    void setCrowded(bool crowded);

Q_SIGNALS:
    void changed();

private:
    enum class Preset { Custom, Slide, Column, PageWidth };
    enum class Unit { Centimetres, Inches, Pixels };

    void addSizeRows(QFormLayout& form);
    void addLookRows(QFormLayout& form);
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
    QComboBox* look_ = nullptr;
    QCheckBox* transparent_ = nullptr;
    QCheckBox* titles_ = nullptr;
    QCheckBox* footer_ = nullptr;

    QSizeF inches_; ///< unrounded, so that changing the unit loses nothing
    bool sizeChosen_ = false;
    bool crowded_ = false;
};

} // namespace cutpoint
