#include "ui/style/widgets.h"

#include "core/base/files.h"
#include "core/settings/fields.h"
#include "ui/style/theme.h"

#include <QApplication>
#include <QBoxLayout>
#include <QEvent>
#include <QIconEngine>
#include <QLabel>
#include <QPainter>
#include <QPixmapCache>
#include <QScreen>
#include <QScrollBar>
#include <QSvgRenderer>
#include <QToolButton>

namespace cutpoint {
namespace {

class TextWidth : public QObject {
public:
    TextWidth(QWidget& box, QString widest) : QObject(&box), box_(box), widest_(std::move(widest)) {
        box.installEventFilter(this);
        fit();
    }

protected:
    bool eventFilter(QObject*, QEvent* event) override {
        if (event->type() == QEvent::FontChange)
            fit();
        return false;
    }

private:
    void fit() { box_.setFixedWidth(box_.fontMetrics().horizontalAdvance(widest_) + 12); }

    QWidget& box_;
    QString widest_;
};

class FoldingRow : public QWidget {
public:
    FoldingRow(QWidget* wide, QWidget* narrow, int spareEms)
        : layout_(new QHBoxLayout(this)), wide_(*wide), narrow_(*narrow), spareEms_(spareEms) {
        layout_->setContentsMargins({});
        layout_->addWidget(wide, 1);
        layout_->addWidget(narrow, 0, Qt::AlignRight);
        setMinimumWidth(1); // or it would never get narrow enough to fold
    }

protected:
    bool event(QEvent* event) override {
        if (event->type() == QEvent::Resize || event->type() == QEvent::LayoutRequest) {
            const int least = wide_.minimumSizeHint().width() + spareEms_ * screenTheme().textSize;
            const bool folded = width() - narrow_.sizeHint().width() < least;
            layout_->setDirection(folded ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
        }
        return QWidget::event(event);
    }

private:
    QBoxLayout* layout_;
    const QWidget& wide_;
    const QWidget& narrow_;
    int spareEms_;
};

class ThemedIconEngine : public QIconEngine {
public:
    explicit ThemedIconEngine(QByteArray svg) : svg_(std::move(svg)) {}

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State) override {
        QSvgRenderer(QByteArray(svg_).replace("currentColor", colourOf(mode).toLatin1())).render(painter, rect);
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        if (size.isEmpty())
            return {};
        const QString key = QString("%1 %2 %3 ").arg(size.width()).arg(size.height()).arg(colourOf(mode)) + svg_;
        if (QPixmap kept; QPixmapCache::find(key, &kept))
            return kept;
        QPixmap drawn(size);
        drawn.fill(Qt::transparent);
        QPainter painter(&drawn);
        paint(&painter, drawn.rect(), mode, state);
        painter.end();
        QPixmapCache::insert(key, drawn);
        return drawn;
    }

    QIconEngine* clone() const override { return new ThemedIconEngine(svg_); }

private:
    static QString colourOf(QIcon::Mode mode) {
        const auto group = mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active;
        return QApplication::palette().color(group, QPalette::Text).name();
    }

    QByteArray svg_;
};

} // namespace

QLabel* wrappedLabel(const QString& text) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setText(text);
    // A long word, such as a path, must not widen the window.
    label->setMinimumWidth(1);
    return label;
}

QString withoutKeys(QString message) {
    for (const Field& setting : fields())
        message.remove(" (" + setting.key + ')');
    return message;
}

QString asButtonText(QString text) {
    return text.replace('&', "&&").replace('\t', ' ');
}

QWidget* row(std::initializer_list<QWidget*> widgets) {
    auto* holder = new QWidget;
    auto* layout = new QHBoxLayout(holder);
    layout->setContentsMargins({});
    for (QWidget* widget : widgets)
        layout->addWidget(widget);
    return holder;
}

QWidget* foldingRow(QWidget* wide, QWidget* narrow, int spareEms) {
    return new FoldingRow(wide, narrow, spareEms);
}

QSize roomOnScreen(const QWidget& window) {
    // The frame is not known until the window is shown.
    constexpr QSize frame(4, 32);
    return window.screen()->availableSize() - frame;
}

void resizeForText(QWidget& dialog, QSize size) {
    dialog.resize((size * screenTheme().scale()).boundedTo(roomOnScreen(dialog)));
}

void Card::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(edge());
    painter.setBrush(screenTheme().paper());
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
}

void fitToText(QWidget& box, const QString& widest) {
    new TextWidth(box, widest);
}

QIcon themedIcon(const QString& name) {
    return QIcon(new ThemedIconEngine(readFile(":/icons/" + name + ".svg")));
}

QToolButton* iconButton(const QString& icon, const QString& name) {
    auto* button = new QToolButton;
    button->setIcon(themedIcon(icon));
    button->setAutoRaise(true);
    button->setToolTip(name);
    button->setAccessibleName(name);
    return button;
}

void makeSlim(QScrollBar& bar) {
    constexpr const char* style = R"(
        QScrollBar { background: transparent; }
        QScrollBar:vertical { width: %1px; }
        QScrollBar:horizontal { height: %1px; }
        QScrollBar::handle { background: rgba(128, 136, 150, 40%); border-radius: 3px; margin: 2px; }
        QScrollBar::handle:vertical { min-height: 24px; }
        QScrollBar::handle:horizontal { min-width: 24px; }
        QScrollBar::handle:hover { background: rgba(128, 136, 150, 75%); }
        QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
        QScrollBar::add-page, QScrollBar::sub-page { background: none; })";
    bar.setStyleSheet(QString(style).arg(slimBarWidth));
}

} // namespace cutpoint
