// Debian's Qt is built on libstdc++, so it lacks these for libc++'s types.

#include <QJsonObject>
#include <QMetaType>

std::string QByteArray::toStdString() const {
  return {constData(), static_cast<std::size_t>(size())};
}

QByteArray QByteArray::fromStdString(const std::string& s) {
  return {s.data(), std::ssize(s)};
}

QJsonObject::QJsonObject(std::initializer_list<QPair<QString, QJsonValue>> args) : QJsonObject() {
  for (const auto& [key, value] : args) insert(key, value);
}

// These would let a QVariant iterate over a list, which nothing here asks for.
bool QMetaType::registerConverterFunction(const ConverterFunction& /*f*/, QMetaType /*from*/,
                                          QMetaType /*to*/) {
  return false;
}

bool QMetaType::registerMutableViewFunction(const MutableViewFunction& /*f*/, QMetaType /*from*/,
                                            QMetaType /*to*/) {
  return false;
}
