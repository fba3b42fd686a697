#include "ui/lessons/step_controls.h"

#include "core/settings/fields.h"
#include "ui/document/document.h"
#include "ui/forms/field_editor.h"
#include "ui/style/theme.h"
#include "ui/style/widgets.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QMouseEvent>
#include <QPainter>
#include <QSlider>
#include <QToolButton>

namespace cutpoint {
namespace {

constexpr qsizetype mostButtons = 4;

/// A slider whose track and handle grow with the text, as those of the style do not. A click goes straight to a stop.
class LargeSlider : public QSlider {
public:
    LargeSlider() : QSlider(Qt::Horizontal) { setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed); }

    QSize sizeHint() const override { return {12 * fontMetrics().height(), fontMetrics().height() + 4}; }
    QSize minimumSizeHint() const override { return {3 * fontMetrics().height(), sizeHint().height()}; }

protected:
    void paintEvent(QPaintEvent*) override {
        const Theme& theme = screenTheme();
        const double y = height() / 2.0;
        const QColor accent = theme.colour(isEnabled() ? Ink::Accent : Ink::Muted);
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(palette().mid(), radius() / 2, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(QLineF(xOf(0), y, xOf(maximum()), y));
        painter.setPen(QPen(theme.colour(Ink::Muted), radius() / 4, Qt::SolidLine, Qt::RoundCap));
        for (int stop = 0; stop <= maximum(); ++stop)
            painter.drawPoint(QPointF(xOf(stop), y));
        painter.setPen(QPen(hasFocus() ? theme.colour(Ink::Text) : theme.paper(), theme.scale()));
        painter.setBrush(accent);
        painter.drawEllipse(QPointF(xOf(value()), y), radius(), radius());
    }

    void mousePressEvent(QMouseEvent* event) override {
        setSliderDown(true);
        mouseMoveEvent(event);
    }
    void mouseMoveEvent(QMouseEvent* event) override {
        setSliderPosition(qRound((event->position().x() - xOf(0)) / (xOf(1) - xOf(0))));
    }
    void mouseReleaseEvent(QMouseEvent*) override { setSliderDown(false); }

private:
    double radius() const { return 0.42 * fontMetrics().height(); }
    double xOf(int stop) const {
        const double margin = radius() + 2;
        return margin + (width() - 2 * margin) * stop / std::max(1, maximum());
    }
};

QLabel* plainLabel(const QString& text) {
    QLabel* label = wrappedLabel(text);
    label->setWordWrap(false);
    label->setMinimumWidth(0);
    return label;
}

/// One setting, with its label. It edits the document and follows it.
class SettingControl : public QWidget {
public:
    SettingControl(Document& document, const StepControl& control)
        : document_(document), setting_(field(control.key)), values_(control.values) {
        const QString label = control.label.isEmpty() ? setting_.label : control.label;
        setToolTip(asPlainText(setting_.help));
        auto* layout = new QHBoxLayout(this);
        layout->setContentsMargins({});
        layout->addWidget(plainLabel(label));
        const bool numbers = std::any_of(values_.begin(), values_.end(), [](const auto& v) { return v.isDouble(); });
        QWidget* editor = numbers ? addSlider() : values_.size() <= mostButtons ? addButtons() : addList();
        editor->setObjectName("control." + control.key);
        editor->setAccessibleName(label);
        follow(document, this, [this] { setEnabled(setting_.applies(document_.experiment())); });
    }

private:
    QString describe(const QJsonValue& value) const {
        Experiment experiment = document_.experiment();
        setting_.set(experiment, value);
        return setting_.describe(experiment);
    }

    /// The place of the document's value among those on offer, or of the nearest number; -1 if there is neither.
    int place() const {
        const QJsonValue now = setting_.value(document_.experiment());
        int nearest = -1;
        const auto distance = [&](int index) { return std::abs(values_[index].toDouble() - now.toDouble()); };
        for (int index = 0; index < values_.size(); ++index) {
            if (values_[index] == now || values_[index] == setting_.get(document_.experiment()))
                return index;
            if (now.isDouble() && values_[index].isDouble() && (nearest < 0 || distance(index) < distance(nearest)))
                nearest = index;
        }
        return nearest;
    }

    void choose(int index, bool dragging = false) {
        document_.set(setting_.key, values_.at(index), dragging);
        if (!dragging)
            finish();
    }

    /// A class has no Train button in sight, so even slow training starts by itself.
    void finish() {
        document_.endGesture();
        if (document_.waitsForTrain() && document_.outOfDate())
            document_.train();
    }

    QWidget* addSlider() {
        auto* slider = new LargeSlider;
        slider->setRange(0, static_cast<int>(values_.size()) - 1);
        slider->setFocusPolicy(Qt::TabFocus);
        QLabel* shown = plainLabel({});
        QFont bold;
        bold.setWeight(QFont::DemiBold);
        shown->setFont(bold);
        QString widest = "000";
        for (const QJsonValue value : std::as_const(values_))
            if (describe(value).size() > widest.size())
                widest = describe(value);
        fitToText(*shown, widest);
        layout()->addWidget(slider);
        layout()->addWidget(shown);
        follow(document_, this, [=, this] {
            const QSignalBlocker quiet(slider);
            slider->setValue(place());
            shown->setText(setting_.describe(document_.experiment()));
        });
        connect(slider, &QSlider::valueChanged, this, [=, this](int index) { choose(index, slider->isSliderDown()); });
        connect(slider, &QSlider::sliderReleased, this, [=, this] { choose(slider->value()); });
        return slider;
    }

    QWidget* addButtons() {
        QWidget* buttons = row({});
        buttons->layout()->setSpacing(2);
        for (int index = 0; index < values_.size(); ++index) {
            auto* button = new QToolButton;
            button->setText(asButtonText(describe(values_.at(index))));
            button->setCheckable(true);
            buttons->layout()->addWidget(button);
            const auto show = [=, this] {
                button->setChecked(place() == index);
                QPalette chosen;
                chosen.setColor(QPalette::Button, chosen.color(QPalette::Highlight));
                chosen.setColor(QPalette::ButtonText, chosen.color(QPalette::HighlightedText));
                button->setPalette(button->isChecked() ? chosen : QPalette());
            };
            follow(document_, button, show);
            connect(button, &QToolButton::clicked, this, [=, this] {
                choose(index);
                show();
            });
        }
        layout()->addWidget(buttons);
        return buttons;
    }

    QWidget* addList() {
        auto* box = new QComboBox;
        box->setFocusPolicy(Qt::TabFocus);
        for (const QJsonValue value : std::as_const(values_))
            box->addItem(describe(value));
        layout()->addWidget(box);
        follow(document_, this, [=, this] { box->setCurrentIndex(place()); });
        connect(box, &QComboBox::activated, this, [this](int index) { choose(index); });
        return box;
    }

    Document& document_;
    const Field& setting_;
    const QJsonArray values_;
};

} // namespace

StepControls::StepControls(Document& document) : document_(document) {
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 2, 0, 0);
    layout->setSpacing(24);
    layout->setAlignment(Qt::AlignLeft);
    // Three wide controls must not widen the window.
    setMinimumWidth(1);
    hide();
}

void StepControls::offer(const std::vector<StepControl>& controls, const Experiment& experiment) {
    std::vector<StepControl> wanted = controls;
    for (StepControl& control : wanted)
        control.values = valuesOf(control, experiment);
    if (wanted == shown_)
        return;
    shown_ = std::move(wanted);
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
    for (const StepControl& control : shown_)
        layout()->addWidget(new SettingControl(document_, control));
    setVisible(!shown_.empty());
}

} // namespace cutpoint
