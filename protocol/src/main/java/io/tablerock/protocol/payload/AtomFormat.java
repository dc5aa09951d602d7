package io.tablerock.protocol.payload;

import static java.util.Objects.requireNonNullElse;

import io.tablerock.protocol.http.Body;
import io.tablerock.protocol.model.ByteWriter;
import io.tablerock.protocol.model.EdmType;
import io.tablerock.protocol.model.Entity;
import io.tablerock.protocol.model.Limits;
import io.tablerock.protocol.model.PropertyCursor;
import io.tablerock.protocol.model.PropertyNames;
import io.tablerock.protocol.model.ServiceError;
import io.tablerock.protocol.model.SortableText;
import io.tablerock.protocol.model.TableName;
import io.tablerock.protocol.model.Ticks;
import java.util.List;
import java.util.stream.Stream;

/** Atom, the only format before service version 2013-08-15 and withdrawn in 2015-12-11. */
public enum AtomFormat implements PayloadFormat {
    INSTANCE;

    private static final String DATA_NAMESPACE = "http://schemas.microsoft.com/ado/2007/08/dataservices";
    static final String METADATA_NAMESPACE = DATA_NAMESPACE + "/metadata";

    @Override
    public String contentType() {
        return "application/atom+xml;charset=utf-8";
    }

    @Override
    public EntityDraft read(Body body) {
        XmlElement content =
                XmlElement.parse(body, "entry", ServiceError.INVALID_PAYLOAD).child("content");
        XmlElement properties = content == null ? null : content.child("properties");
        EntityDraft draft = new EntityDraft();
        for (XmlElement property : properties == null ? List.<XmlElement>of() : properties.children()) {
            if (!property.children().isEmpty()) {
                throw ServiceError.INVALID_PAYLOAD.exception();
            }
            String type = requireNonNullElse(property.attribute("type"), EdmType.STRING.wireName());
            boolean isNull = canonical(EdmType.BOOLEAN, requireNonNullElse(property.attribute("null"), ""))
                    .equals("true");
            String text = canonical(EdmType.named(type), property.text());
            draft.setValue(property.name(), isNull ? EntityDraft.Spelling.NULL : EntityDraft.Spelling.TEXT, text);
            draft.declareType(property.name(), type);
        }
        return draft;
    }

    @Override
    public ByteWriter entity(Entity entity, EntitySet set, Selection selection) {
        XmlWriter xml =
                XmlWriter.document().start("entry", rootAttributes(set, "m:etag", ETags.of(entity.timestamp())));
        writeEntity(xml, entity, set, new Projection(selection));
        return xml.finish();
    }

    @Override
    public Feed entities(List<Entity> entities, EntitySet set, Selection selection) {
        XmlWriter xml = startFeed(set);
        Projection projection = new Projection(selection);
        int count = 0;
        while (count < entities.size() && xml.length() < Limits.PAGE_TEXT_BYTES_MAX) {
            Entity entity = entities.get(count++);
            writeEntity(xml.start("entry", "m:etag", ETags.of(entity.timestamp())), entity, set, projection);
        }
        return new Feed(xml.finish(), count);
    }

    @Override
    public ByteWriter table(TableName table, EntitySet set) {
        XmlWriter xml = XmlWriter.document().start("entry", rootAttributes(set));
        writeTable(xml, table, set);
        return xml.finish();
    }

    @Override
    public ByteWriter tables(List<TableName> tables, EntitySet set) {
        XmlWriter xml = startFeed(set);
        tables.forEach(table -> writeTable(xml.start("entry"), table, set));
        return xml.finish();
    }

    @Override
    public ByteWriter error(String code, String message) {
        return XmlWriter.document()
                .start("error", "xmlns", METADATA_NAMESPACE)
                .element("code", code)
                .start("message", "xml:lang", "en-US")
                .lines(message)
                .finish();
    }

    /** XML Schema allows a few spellings that JSON does not. */
    private static String canonical(EdmType type, String text) {
        return switch (type) {
            case STRING -> text;
            case BINARY -> text.replaceAll("\\s", "");
            case BOOLEAN -> text.strip().replace("1", "true").replace("0", "false");
            default -> text.strip();
        };
    }

    private static String[] rootAttributes(EntitySet set, String... more) {
        Stream<String> namespaces = Stream.of(
                "xml:base",
                set.baseUrl() + "/",
                "xmlns",
                "http://www.w3.org/2005/Atom",
                "xmlns:d",
                DATA_NAMESPACE,
                "xmlns:m",
                METADATA_NAMESPACE);
        return Stream.concat(namespaces, Stream.of(more)).toArray(String[]::new);
    }

    private static XmlWriter startFeed(EntitySet set) {
        XmlWriter xml = XmlWriter.document().start("feed", rootAttributes(set));
        xml.element("id", set.baseUrl() + "/" + set.name());
        xml.start("title", "type", "text").text(set.name()).end();
        xml.element("updated", Ticks.format(set.now()));
        return xml.start("link", "rel", "self", "title", set.name(), "href", set.name())
                .end();
    }

    private static void writeEntity(XmlWriter xml, Entity entity, EntitySet set, Projection projection) {
        ByteWriter link = new ByteWriter(96);
        set.writeLink(link, entity.key());
        completeEntry(xml, set, link.toString(), () -> projection.walk(entity, new PropertyElements(xml)));
    }

    private static void writeTable(XmlWriter xml, TableName table, EntitySet set) {
        completeEntry(xml, set, set.link(table), () -> xml.element("d:" + PropertyNames.TABLE_NAME, table));
    }

    private static void completeEntry(XmlWriter xml, EntitySet set, String link, Runnable writeProperties) {
        xml.element("id", set.baseUrl() + "/" + link);
        xml.start("category", "term", set.typeName(), "scheme", DATA_NAMESPACE + "/scheme")
                .end();
        xml.start("link", "rel", "edit", "title", set.name(), "href", link).end();
        xml.element("title", "").element("updated", Ticks.format(set.now()));
        xml.start("author").element("name", "").end();
        xml.start("content", "type", "application/xml").start("m:properties");
        writeProperties.run();
        xml.end().end().end();
    }

    private record PropertyElements(XmlWriter xml) implements Projection.Members {
        @Override
        public void partitionKey(String key) {
            writeString(PropertyNames.PARTITION_KEY, key);
        }

        @Override
        public void rowKey(String key) {
            writeString(PropertyNames.ROW_KEY, key);
        }

        @Override
        public void timestamp(long ticks) {
            writeTyped(PropertyNames.TIMESTAMP, EdmType.DATE_TIME, Ticks.format(ticks));
        }

        @Override
        public void property(PropertyCursor property) {
            if (property.type() == EdmType.STRING) {
                writeString(
                        property.name(),
                        SortableText.decode(property.array(), property.valueStart(), property.valueEnd()));
                return;
            }
            ByteWriter out = new ByteWriter(40);
            ValueText.write(out, property);
            String text =
                    property.type() == EdmType.DOUBLE ? out.toString().replace("Infinity", "INF") : out.toString();
            writeTyped(property.name(), property.type(), text);
        }

        @Override
        public void missing(String name) {
            xml.start("d:" + name, "m:null", "true").end();
        }

        private void writeString(String name, String value) {
            boolean padded = value.strip().length() != value.length();
            (padded ? xml.start("d:" + name, "xml:space", "preserve") : xml.start("d:" + name))
                    .text(value)
                    .end();
        }

        private void writeTyped(String name, EdmType type, String text) {
            xml.start("d:" + name, "m:type", type.wireName()).text(text).end();
        }
    }
}
