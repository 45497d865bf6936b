// The one place that uses nlohmann/json. Its own tree has no positions, and takes several times the memory.
#include <fmt/core.h>

#include <algorithm>
#include <cellray/scene.hpp>
#include <nlohmann/json.hpp>

#include "scene/json.hpp"

namespace cellray {
namespace {

/// The longest list that a valid scene can hold is a polygon's, with an arc on every edge.
constexpr std::size_t kMostChildren = 2 * limits::kShapeEdges;
/// Over twice what the most shapes take. It keeps the nodes, and a scene read from them, under 2 GiB.
constexpr std::size_t kMostNodes = 50'000'000;

/// Feeds the parser, and shows how far it has read.
struct Cursor {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    const char** at;
    reference operator*() const { return **at; }
    Cursor& operator++() {
        ++*at;
        return *this;
    }
    bool operator==(const Cursor& other) const { return *at == *other.at; }
};

}  // namespace

/// Takes the parser's events, under the names that the parser gives them.
class JsonDocument::Builder {
public:
    explicit Builder(JsonDocument& document)
        : document_(document), text_(document.text_), read_(text_.data()) {}

    void parse() {
        const char* last = text_.data() + text_.size();
        nlohmann::json::sax_parse(Cursor{&read_}, Cursor{&last}, this, nlohmann::json::input_format_t::json,
                                  /*strict=*/true, /*ignore_comments=*/true);
        // The parser takes a zero byte for the end.
        if (const auto rest = nextToken(); rest < text_.size()) document_.failAt(rest, "this is not text");
    }

    // NOLINTBEGIN(readability-identifier-naming)
    bool null() { return addValue(JsonKind::null, 0); }
    bool boolean(bool value) { return addValue(JsonKind::boolean, value ? 1 : 0); }
    bool number_integer(std::int64_t value) { return addValue(JsonKind::number, static_cast<double>(value)); }
    bool number_unsigned(std::uint64_t value) { return addValue(JsonKind::number, static_cast<double>(value)); }
    bool number_float(double value, const std::string& /*text*/) { return addValue(JsonKind::number, value); }
    static bool binary(nlohmann::json::binary_t& /*value*/) { return false; }
    bool string(const std::string& text) {
        countChild();
        return key(text);
    }
    bool key(const std::string& text) {
        Node& node = addNode(JsonKind::text);
        node.size = text.size();
        node.link = document_.strings_.size();
        document_.strings_ += text;
        return true;
    }
    bool start_array(std::size_t /*size*/) { return open(JsonKind::list); }
    bool start_object(std::size_t /*size*/) { return open(JsonKind::object); }
    bool end_array() {
        close();
        return true;
    }
    bool end_object() {
        refuseRepeatedKeys(close());
        return true;
    }
    bool parse_error(std::size_t position, const std::string& token, const std::exception& error) {
        const std::string_view what = error.what();
        const std::size_t start = nextToken();
        if (what.find("number overflow") < what.find('\'')) {
            document_.failAt(start, fmt::format("{}the number {:.40} is too large", openField(), token));
        }
        std::string_view cause = what.substr(what.find(" - ") + 3);
        cause = cause.substr(0, cause.find("; last read"));
        document_.failAt(cause.starts_with("invalid string") ? position - 1 : start, explain(cause, start));
    }
    // NOLINTEND(readability-identifier-naming)

private:
    /// Where the token after the last one taken starts.
    std::size_t nextToken() {
        std::size_t at = taken_;
        while (at < text_.size()) {
            const char c = text_[at];
            if (c == ' ' || c == '\n' || c == '\r' || c == '\t' || c == ',' || c == ':') {
                ++at;
                continue;
            }
            if (c != '/') break;
            const bool block = text_.substr(at).starts_with("/*");
            if (!block && !text_.substr(at).starts_with("//")) break;
            document_.hasComments_ = true;
            const std::size_t end = block ? text_.find("*/", at + 2) : text_.find_first_of("\r\n", at);
            if (end == std::string_view::npos) return block ? at : text_.size();
            at = end + (block ? 2 : 0);
        }
        return at;
    }

    Node& addNode(JsonKind kind) {
        const auto start = static_cast<std::uint32_t>(nextToken());
        if (document_.nodes_.size() == kMostNodes) {
            document_.failAt(
                start, fmt::format("{}the file has more than {} keys and values", openField(), kMostNodes));
        }
        taken_ = read_ - text_.data();
        // A number ends only once the parser has seen the byte after it.
        if (kind == JsonKind::number && (read_[-1] < '0' || read_[-1] > '9')) --taken_;
        return document_.nodes_.emplace_back(Node{start, 0, kind, {}});
    }

    void countChild() {
        if (open_.empty() || ++document_.nodes_[open_.back()].size <= kMostChildren) return;
        const std::uint32_t offset = document_.nodes_[open_.back()].offset;
        document_.failAt(offset, fmt::format("{}has more than {} items", openField(), kMostChildren));
    }

    bool addValue(JsonKind kind, double number) {
        countChild();
        addNode(kind).number = number;
        return true;
    }

    bool open(JsonKind kind) {
        if (open_.size() == limits::kNesting) {
            document_.failAt(nextToken(),
                             fmt::format("{}nesting is more than {} deep", openField(), limits::kNesting));
        }
        countChild();
        open_.push_back(document_.nodes_.size());
        addNode(kind).link = UINT32_MAX;  // Until it closes it holds all that follows.
        return true;
    }

    Json close() {
        nextToken();
        taken_ = read_ - text_.data();
        const std::uint32_t index = open_.back();
        open_.pop_back();
        document_.nodes_[index].link = document_.nodes_.size();
        return document_.value(index);
    }

    void refuseRepeatedKeys(Json object) {
        keys_.clear();
        for (const Json member : object.members()) keys_.emplace_back(member.key(), member.index_);
        std::ranges::sort(keys_);
        const auto repeat = std::ranges::adjacent_find(keys_, {}, &Key::first);
        if (repeat != keys_.end()) document_.value(repeat[1].second).failAtKey("this key is given twice");
    }

    /// The innermost key whose value is being read, to start a message with.
    [[nodiscard]] std::string openField() const {
        std::uint32_t child = document_.nodes_.size();
        for (auto parent = open_.rbegin(); parent != open_.rend(); child = *parent++) {
            if (document_.value(*parent).is(JsonKind::object) &&
                document_.value(child - 1).is(JsonKind::text)) {
                return FieldError({std::string(document_.value(child).key())}, "").what();
            }
        }
        return "";
    }

    /// The parser's account of a mistake, or a plainer one for those that people often make.
    [[nodiscard]] std::string explain(std::string_view cause, std::size_t start) const {
        const std::string_view rest = text_.substr(start);
        const bool afterComma = text_.substr(taken_, start - taken_).contains(',');
        if (text_.starts_with("\xff\xfe") || text_.starts_with("\xfe\xff") ||
            text_.substr(0, 2).find('\0') < 2) {
            return "the file is UTF-16, or not text; save it as UTF-8";
        }
        if (cause.contains("UTF-8")) return "this is not UTF-8; save the file as UTF-8";
        if (document_.nodes_.empty() && rest.empty()) return "the file is empty";
        if (cause.starts_with("unexpected end of input")) return "the file ends before its last ] or }";
        if (afterComma && (rest.starts_with(']') || rest.starts_with('}'))) {
            return fmt::format("JSON allows no comma before this {}", rest.front());
        }
        if (cause == "invalid literal") {
            return fmt::format(
                "{} is not JSON; names and text go in straight double quotes, and numbers look like 0.5",
                quote(rest.substr(0, rest.find_first_of(",:]}\r\n", 1))));
        }
        const bool unparted =
            !afterComma && (cause.ends_with("expected ']'") || cause.ends_with("expected '}'"));
        return fmt::format("{}{}", cause, unparted ? " or a comma" : "");
    }

    using Key = std::pair<std::string_view, std::uint32_t>;

    JsonDocument& document_;
    std::string_view text_;
    const char* read_;
    std::size_t taken_ = 0;  ///< The end of the last token.
    std::vector<std::uint32_t> open_;
    std::vector<Key> keys_;
};

JsonDocument::JsonDocument(std::string_view text, std::string fileName)
    : text_(text), fileName_(std::move(fileName)) {
    if (text_.starts_with("\xef\xbb\xbf")) text_.remove_prefix(3);
    Builder(*this).parse();
}

std::string jsonString(std::string_view text) {
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace cellray
