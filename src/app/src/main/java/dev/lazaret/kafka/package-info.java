/**
 * Takes work from a Kafka topic and publishes one answer for each message. Start at {@code
 * KafkaIntake}.
 */
package dev.lazaret.kafka;
