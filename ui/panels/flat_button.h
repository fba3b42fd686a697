#pragma once

#include <QToolButton>

namespace cutpoint {

/// A quiet button for a panel's heading: words, or a small drawing, with a background only under the mouse.
class FlatButton : public QToolButton {
    Q_OBJECT

public:
    enum class Look { Title, Words, Copy, Save, Options, Paint };

    FlatButton(Look look, const QString& label, QWidget* parent);

    /// Plain text. A button with a drawing shows it as its tooltip.
    void setLabel(const QString& label);
    /// Gives it a menu that is filled afresh each time that it opens.
    void setMenuFiller(const std::function<void(QMenu&)>& fill);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    bool hasWords() const { return look_ == Look::Title || look_ == Look::Words; }
    QFont labelFont() const;
    /// The width beside the words, with the menu's arrow.
    double margins() const;

    Look look_;
    QString label_;
};

} // namespace cutpoint
