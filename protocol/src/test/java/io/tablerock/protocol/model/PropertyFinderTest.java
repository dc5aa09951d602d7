package io.tablerock.protocol.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PropertyFinderTest {
    @Test
    void findsWhatAPlainSearchDoesInRowsOfEveryShape() {
        Random random = new Random(3);
        List<String> names = IntStream.range(0, 60)
                .mapToObj(i -> "n" + "é".repeat(i % 7 == 0 ? 70 : 0) + i)
                .collect(Collectors.toList());
        Map<String, PropertyFinder.Wanted> wanted =
                names.stream().collect(Collectors.toMap(name -> name, PropertyFinder.Wanted::new));
        List<Value> values = List.of(
                Value.of(""),
                Value.of("x".repeat(20_000)),
                Value.of(new byte[128]),
                Value.of(true),
                Value.of(1),
                Value.of(2L),
                Value.ofGuid(new byte[16]));
        PropertyFinder finder = new PropertyFinder();
        PropertyCursor found = new PropertyCursor();

        for (int row = 0; row < 300; row++) {
            if (row % 3 == 0) {
                Collections.shuffle(names, random);
            }
            Map<String, Value> stored = new HashMap<>();
            PropertyList.Builder list = new PropertyList.Builder();
            for (String name : names.subList(0, random.nextInt(names.size()))) {
                stored.put(name, values.get(random.nextInt(values.size())));
                list.add(name, stored.get(name));
            }
            byte[] bytes = list.build().bytes();
            finder.reset(Arrays.copyOf(bytes, bytes.length + 8), bytes.length);

            wanted.forEach((name, lookup) -> assertThat(finder.find(lookup, found) ? found.value() : null)
                    .isEqualTo(stored.get(name)));
        }
    }
}
